// A form whose fields Python lists. Below them stands a page to print, or a link as a QR code.

const printable = (page) => [
  h("div.buttons", {}, button("print", "Print", { "data-primary": true })),
  h("iframe", { title: "What will be printed", srcdoc: page, sandbox: "allow-same-origin allow-modals" }),
];

const scannable = ({ link, picture, caption }) => [
  h("figure.qr", {}, h("img", { src: picture, alt: "The link as a QR code" }), h("figcaption", { translate: "no" }, h("b", {}, caption), h("div", {}, link))),
  copyLine(link, "The link"),
  h("div.buttons", {}, document.fullscreenEnabled && button("full", "Full screen")),
];

function render({ model, el }) {
  // Only a site has an address to share. A server's address belongs to one person.
  const state = { address: "site" in document.body.dataset ? new URL(".", location).href : "" };
  const [fields, below] = [h("div.menus"), h("div")];
  const root = framed("section.inbox", { "aria-label": model.get("form").label }, fields, h("p.status", { role: "alert" }), below);
  const actions = { print: () => below.querySelector("iframe").contentWindow.print(), full: () => below.querySelector("figure").requestFullscreen() };
  const { stop } = runForm(model, root, state, actions, (reply) => {
    if (reply.fields) patch(fields, h("div.menus", {}, reply.fields.map(formField)));
    below.replaceChildren(h("div", {}, reply.page && printable(reply.page), reply.link && scannable(reply)));
  });
  el.append(root);
  return stop;
}
