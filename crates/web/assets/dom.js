// Small helpers for the page's elements. Text is only ever added as text.

// An element with these properties and children. A child that is absent or false is left out.
export function el(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat().filter((child) => child || child === 0));
  return element;
}

export const capital = (word) => word[0].toUpperCase() + word.slice(1);
export const count = (number) => number.toLocaleString("en");
export const counted = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
export const opposite = (side) => (side === "black" ? "white" : "black");

// Gives each button under `root` the action that its `data-do` names, and returns a function that
// says which of them are of use.
export function wire(root, actions) {
  const buttons = Object.keys(actions).map((name) => root.querySelector(`[data-do=${name}]`));
  for (const button of buttons) {
    button.onclick = () => button.ariaDisabled === "true" || actions[button.dataset.do]();
  }
  return (usable) => {
    for (const button of buttons) button.ariaDisabled = usable[button.dataset.do] === false;
  };
}

// Fills `select` with pairs of a value and its label, and picks `chosen` if it is among them.
export function offer(select, options, chosen) {
  select.replaceChildren(...options.map(([value, label]) => el("option", { value, selected: value === chosen }, label)));
}

// Replaces the children of `parent`. The focus stays at the same place among their buttons.
export function refill(parent, children) {
  const place = [...parent.querySelectorAll("button")].indexOf(document.activeElement);
  parent.replaceChildren(...children);
  parent.querySelectorAll("button")[place]?.focus({ preventScroll: true });
}

// Shows `dialog`, and says whether it was confirmed.
export function confirmed(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}

const notice = document.getElementById("notice");
notice.querySelector("button").onclick = () => notify("");

// Shows `text` until it is dismissed or replaced.
export function notify(text, isError = false) {
  notice.hidden = !text;
  notice.classList.toggle("error", isError);
  notice.querySelector("p").textContent = text;
}

export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
