// The scripts in this folder are joined into the body of one function, which Gradio calls with `element` and `server`.

const byId = (id) => element.querySelector(`#${id}`);
const room = byId("room");
const isNarrow = () => matchMedia("(max-width: 1099px)").matches;

/** Makes an element. Strings become text nodes, so no text can ever be markup. */
function make(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false) node.setAttribute(name, value);
  }
  fill(node, children);
  return node;
}

function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter(Boolean));
}

const button = (label, onclick, attributes = {}) => make("button", { type: "button", onclick, ...attributes }, label);
const notice = (text) => make("p", { class: "notice" }, text);
const quiet = (text) => make("p", { class: "quiet" }, text);

function showPane(name) {
  room.dataset.pane = name;
  for (const tab of byId("tabs").children) tab.setAttribute("aria-current", tab.dataset.pane === name);
}

function showProblem(text) {
  byId("problem-bar").hidden = !text;
  byId("problem").textContent = text;
}

/** Scrolls only `frame`, never the page around it, to put `node` a little below its top. */
function scrollWithin(frame, node, share = 0.25) {
  const [outer, inner] = [frame.getBoundingClientRect(), node.getBoundingClientRect()];
  frame.scrollTop += inner.top - outer.top - share * outer.height;
  frame.scrollLeft += inner.left - outer.left - Math.max(8, (outer.width - inner.width) / 2);
}
