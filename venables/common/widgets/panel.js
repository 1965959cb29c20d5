// Shows the HTML that Python renders, and sends clicks and keys back. It knows no rules.

const DIRECTIONS = { ArrowUp: "up", ArrowRight: "right", ArrowDown: "down", ArrowLeft: "left" };
const FIELDS = "input, select, textarea";

const keyOf = (node) => node.getAttribute?.("data-key") ?? null;

// Updates in place: new nodes would lose the focus, a click in progress and the pieces' slide.
function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.tagName === "g" && old.isEqualNode(fresh)) return;
  if (old.matches(FIELDS)) return morphField(old, fresh);
  copyAttributes(old, fresh);
  morphChildren(old, fresh);
}

function copyAttributes(old, fresh) {
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
}

function morphField(old, fresh) {
  const value = fresh.value;
  const changed = old.tagName === "SELECT" ? !old.isEqualNode(fresh) : old.defaultValue !== fresh.defaultValue;
  copyAttributes(old, fresh);
  morphChildren(old, fresh);
  // A repaint must not undo what the user is in the middle of typing or dragging.
  if (changed ? !old.matches(":active") : old !== document.activeElement) old.value = value;
}

function morphChildren(old, fresh) {
  const wanted = [...fresh.childNodes];
  const keys = new Set(wanted.map(keyOf));
  for (const child of [...old.childNodes]) if (keyOf(child) !== null && !keys.has(keyOf(child))) child.remove();
  wanted.forEach((child, index) => {
    const current = old.childNodes[index];
    if (current?.nodeName === child.nodeName && keyOf(current) === keyOf(child)) morph(current, child);
    else old.insertBefore(child, current ?? null);
  });
  while (old.childNodes.length > wanted.length) old.lastChild.remove();
}

function render({ model, el }) {
  let timer;
  let hovered = null;
  const panel = () => el.firstElementChild;
  let answerAwaited = false;
  const send = (action, value) => model.send({ action, value });

  // On a small screen, what a move did would be told below the fold.
  function reveal() {
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    panel().scrollIntoView({ block: "nearest", behavior: still ? "instant" : "smooth" });
  }

  function act(action, value) {
    answerAwaited = true;
    send(action, value);
  }

  function activate(control) {
    if (control.getAttribute("aria-disabled") === "true") return;
    if (control.dataset.copy !== undefined) navigator.clipboard?.writeText(control.dataset.copy).catch(() => {});
    act(control.dataset.action, control.dataset.value);
  }

  function showPreview() {
    const focused = el.querySelector("[data-previews]:focus-visible");
    const name = (hovered?.isConnected ? hovered : focused)?.dataset.previews;
    panel().classList.toggle("vn-previewing", name !== undefined);
    for (const part of el.querySelectorAll("[data-preview]")) part.classList.toggle("vn-shown", part.dataset.preview === name);
  }

  function repaint() {
    const hadFocus = el.contains(document.activeElement);
    const template = document.createElement("template");
    template.innerHTML = model.get("_html");
    morphChildren(el, template.content);
    if (hadFocus && !el.contains(document.activeElement)) panel().focus({ preventScroll: true });
    if (hadFocus && answerAwaited) reveal();
    answerAwaited = false;
    // What a move did matters more than a preview of the next one, until the pointer moves again.
    hovered = null;
    showPreview();
    clearTimeout(timer);
    const { tick, revision } = panel().dataset;
    if (tick !== undefined) timer = setTimeout(() => send("tick", revision), Number(tick));
  }

  function hover(event) {
    const cell = event.type === "pointerleave" ? null : event.target.closest("[data-previews]");
    if (cell === hovered) return;
    hovered = cell;
    showPreview();
  }

  // The arrow keys walk through the answers to a question, if one is asked. Otherwise they steer.
  function arrow(event) {
    const direction = DIRECTIONS[event.key];
    const choices = [...el.querySelectorAll("[data-choice]")];
    if (choices.length) {
      const onward = direction === "right" || direction === "down";
      const at = choices.indexOf(event.target);
      return choices.at(onward ? (at + 1) % choices.length : Math.max(at, 0) - 1).focus();
    }
    const steering = event.target.closest("[data-steers]") ?? el.querySelector("[data-steers]");
    if (steering && !event.repeat) act("step", `${steering.dataset.steers} ${direction}`);
  }

  el.addEventListener("pointermove", hover);
  el.addEventListener("pointerleave", hover);
  el.addEventListener("focusin", showPreview);
  el.addEventListener("focusout", showPreview);
  el.addEventListener("keyup", (event) => event.key === "Tab" && reveal());

  // A drawn control may be gone before the button comes up, so it acts on the way down.
  el.addEventListener("pointerdown", (event) => {
    const control = event.target.closest("g[data-action]");
    if (!control || event.button !== 0) return;
    event.preventDefault();
    panel().focus({ preventScroll: true });
    activate(control);
  });

  el.addEventListener("click", (event) => {
    const control = event.target.closest("[data-action]");
    const byScreenReader = event.detail === 0;
    if (control && (control.tagName === "BUTTON" || byScreenReader)) activate(control);
  });

  for (const type of ["change", "input"]) {
    el.addEventListener(type, ({ target }) => target.dataset[type] && send(target.dataset[type], target.value));
  }

  el.addEventListener("keydown", (event) => {
    if (event.key === "Escape") return el.closest(".jp-Cell")?.focus({ preventScroll: true });
    if (event.key === "Tab" || event.ctrlKey || event.metaKey || event.altKey) return;
    event.stopPropagation();
    if (event.target.matches(FIELDS)) return;
    if (event.key in DIRECTIONS) {
      if (event.target.matches(".vn-moves")) return; // the keys scroll the list
      event.preventDefault();
      arrow(event);
    } else if (event.key === "Enter" && !event.shiftKey && event.target === panel()) {
      event.preventDefault();
      const primary = [...el.querySelectorAll(".vn-primary")].at(-1);
      if (primary) activate(primary);
    } else if (["Enter", " "].includes(event.key) && event.target.matches("g[data-action]")) {
      event.preventDefault();
      activate(event.target);
    }
  });

  model.on("change:_html", repaint);
  repaint();
  return () => {
    clearTimeout(timer);
    model.off("change:_html", repaint);
  };
}

export default { render };
