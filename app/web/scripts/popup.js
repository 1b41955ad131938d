// A dialog for whatever the referee asked to see.

import { $, fill, h } from "./dom.js";

/** It gives the dialog's body. */
export function popUp(title, ...children) {
  const [dialog, body] = [$("popup"), h("div.body", children)];
  const close = h("button", { autofocus: true, onclick: () => dialog.close() }, "Close");
  fill(dialog, h("header", h("h2", title), close), body);
  dialog.onclick = ({ target }) => void (target === dialog && dialog.close());
  if (!dialog.open) dialog.showModal();
  return body;
}

/** @param {string[]} sentences */
export const drawReveal = (sentences = []) =>
  sentences.length > 0 && [
    h("p", "A reveal cannot be undone. The players will read:"),
    h(
      "ul.reveals",
      sentences.map((sentence) => h("li", sentence)),
    ),
  ];

/** Whether the referee, having read the sentences, publishes them. @returns {Promise<boolean>} */
export function confirmReveal(line, sentences) {
  const dialog = $("popup");
  const publish = h(
    "button.primary",
    { onclick: () => dialog.close("yes") },
    "Publish these words",
  );
  dialog.returnValue = "";
  popUp(line, drawReveal(sentences), publish);
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true }),
  );
}
