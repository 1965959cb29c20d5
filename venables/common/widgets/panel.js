// Shows the HTML that Python renders, and sends clicks and keys back. It knows no rules.

const DIRECTIONS = { ArrowUp: "up", ArrowRight: "right", ArrowDown: "down", ArrowLeft: "left" };
const FIELDS = "input, select, textarea";
// Any other action ignores the second click of a double click, which could confirm, skip or answer something unseen.
const REPEATABLE = ["undo", "step", "shield", "deal"];
// In milliseconds, and the last in pixels.
const PATIENCE = 3000;
const HOLD = 400;
const DOUBLE_TAP = 300;
const FINGER = 24;

const keyOf = (node) => node.getAttribute?.("data-key") ?? null;

// Updates in place: new nodes would lose the focus, a click in progress and the pieces' slide.
function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.tagName === "g" && old.isEqualNode(fresh)) return;
  if (old.tagName === "IFRAME" && old.srcdoc === fresh.srcdoc) return;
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

function fitFrame(frame) {
  const page = frame.contentDocument.body;
  new ResizeObserver(() => (frame.style.height = `${page.offsetHeight}px`)).observe(page);
}

// A file that cannot be read arrives empty, and Python says what is wrong with it.
function packed([name, file], limit) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve({ name, content: reader.result?.split(",")[1] ?? "" });
    reader.readAsDataURL(file.slice(0, limit));
  });
}

const named = (file) => [file.webkitRelativePath || file.name, file];

// The path and file of all that a dropped folder holds. A folder is read in batches, until one is empty.
async function filesIn(entry) {
  if (entry.isFile) return [[entry.fullPath, await new Promise((resolve) => entry.file(resolve, () => resolve(new Blob())))]];
  const [reader, files] = [entry.createReader(), []];
  for (let batch; (batch = await new Promise((resolve) => reader.readEntries(resolve, () => resolve([])))).length; ) {
    for (const inside of batch) files.push(...(await filesIn(inside)));
  }
  return files;
}

async function dropped({ items }) {
  const found = [...items].filter((item) => item.kind === "file").map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesIn(entry) : [named(item.getAsFile())];
  });
  return (await Promise.all(found)).flat();
}

// Shows pages in `el`. A transport supplies `send(action, value)`, and `silence()`, the words for when Python does not answer.
export function mount(el, send, silence) {
  const warning = Object.assign(document.createElement("div"), { className: "vn-silence", role: "alert" });
  const holder = Object.assign(document.createElement("div"), { className: "vn-holder" });
  el.append(warning, holder);
  const panel = () => holder.querySelector(".vn-panel");
  let timer, patience, copySerial, downloadSerial, centers;
  let hovered = null;
  let usedControl = null;
  let touch = null; // the latest press, unless it was a mouse's

  function warn(words) {
    warning.textContent = words;
    holder.classList.toggle("vn-silent", words !== "");
  }

  function ask(action, value) {
    patience ??= setTimeout(() => warn(silence()), PATIENCE);
    send(action, value);
  }

  // On a small screen, what a move did would be shown below the fold, and a lesson's next step above it.
  function reveal(control, isNewStep) {
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const fits = panel().offsetHeight < innerHeight;
    if (fits) return panel().scrollIntoView({ block: "nearest", behavior: still ? "instant" : "smooth" });
    if (!control || el.querySelector(".vn-drawer")) return;
    // The last has the last word. At once, so that the next tap does not land on a page that is still moving.
    const play = [".vn-note", ".vn-messages", ".vn-stage .vn-control.vn-front", ".vn-stage .vn-board, .vn-pentagon"];
    for (const part of isNewStep ? [".vn-prose"] : play) el.querySelector(part)?.scrollIntoView({ block: "nearest", behavior: "instant" });
  }

  function activate(control, doubled = false) {
    if (control.getAttribute("aria-disabled") === "true") return;
    if (doubled && !REPEATABLE.includes(control.dataset.action)) return;
    usedControl = control;
    ask(control.dataset.action, control.dataset.value);
  }

  function showPreview() {
    const focused = el.querySelector("[data-previews]:focus-visible");
    const name = (hovered?.isConnected ? hovered : focused)?.dataset.previews;
    panel().classList.toggle("vn-previewing", name !== undefined);
    for (const part of el.querySelectorAll("[data-preview]")) part.classList.toggle("vn-shown", part.dataset.preview === name);
  }

  function preview(cell) {
    if (cell === hovered) return;
    hovered = cell;
    showPreview();
  }

  // Python says what to copy, because the page may not yet show the latest edit.
  async function copyIfAsked() {
    const source = el.querySelector("[data-copy-serial]");
    if (source?.dataset.copySerial === copySerial) return;
    copySerial = source?.dataset.copySerial;
    const wasAsked = usedControl || el.contains(document.activeElement); // and not another view of this widget
    if (!source || !wasAsked) return;
    try {
      await navigator.clipboard.writeText(source.dataset.copy);
      ask("copied", "yes");
    } catch {
      ask("copied", "no");
    }
  }

  function downloadIfAsked() {
    const offer = el.querySelector("[data-download]")?.dataset;
    if (!offer || offer.serial === downloadSerial) return;
    downloadSerial = offer.serial;
    const bytes = Uint8Array.from(atob(offer.content), (letter) => letter.charCodeAt(0));
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: offer.download }).click();
  }

  async function upload(chooser, files) {
    const chosen = await Promise.all(files.map((file) => packed(file, Number(chooser.dataset.limit))));
    chooser.value = ""; // or the same file could not be chosen again
    if (chosen.length) ask(chooser.dataset.upload, JSON.stringify(chosen));
  }

  function centerZoomedPicture() {
    const frame = el.querySelector("[data-centers]");
    if (frame?.dataset.centers === centers) return;
    centers = frame?.dataset.centers;
    if (!frame) return;
    const [x, y] = centers.split(" ");
    frame.scrollTo(x * frame.scrollWidth - frame.clientWidth / 2, y * frame.scrollHeight - frame.clientHeight / 2);
  }

  function show(html) {
    clearTimeout(patience);
    patience = undefined;
    warn("");
    const hadFocus = el.contains(document.activeElement);
    const before = panel();
    const stepTitle = () => el.querySelector(".vn-prose h3")?.textContent;
    const titleBefore = stepTitle();
    const message = () => el.querySelector(".vn-panel > :is(.vn-problem, .vn-notice):not(:empty)");
    const saidBefore = message()?.textContent;
    const menu = (isOpen) => el.querySelector(`[data-action=drawer][aria-expanded=${isOpen}]`);
    const menuWasOpen = menu(true);
    const template = document.createElement("template");
    template.innerHTML = html;
    morphChildren(holder, template.content);
    if (hadFocus && !el.contains(document.activeElement)) panel().focus({ preventScroll: true });
    if (hadFocus && usedControl && !usedControl.closest("nav") && panel() === before)
      reveal(usedControl, stepTitle() !== titleBefore && stepTitle() !== undefined);
    if (usedControl) for (const words of el.querySelectorAll(".vn-note, .vn-messages")) words.scrollTop = 0;
    // A long menu that closes would leave a phone scrolled far past the board.
    if (hadFocus && menuWasOpen && menu(false)) panel().firstElementChild.scrollIntoView({ block: "nearest" });
    if (hadFocus && message()?.textContent !== saidBefore) message()?.scrollIntoView({ block: "nearest" });
    copyIfAsked();
    downloadIfAsked();
    centerZoomedPicture();
    usedControl = null;
    // What a move did matters more than a preview of the next one, until the pointer moves again.
    hovered = null;
    showPreview();
    clearTimeout(timer);
    const { tick, revision } = panel().dataset;
    if (tick !== undefined) timer = setTimeout(() => ask("tick", revision), Number(tick));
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
    if (!steering || event.repeat) return;
    usedControl = panel();
    ask("step", `${steering.dataset.steers} ${direction}`);
  }

  // Enter in a field presses the blue button beside it. Taking the focus there sends the field's text first.
  function submit(event) {
    const primary = event.target.closest(".vn-bar")?.querySelector(".vn-primary");
    if (!primary) return;
    event.preventDefault();
    primary.focus();
    activate(primary);
  }

  const on = (type, listener) => holder.addEventListener(type, listener);
  const previewed = (event) => event.target.closest("[data-previews]");

  on("pointermove", (event) => event.pointerType !== "touch" && preview(previewed(event)));
  on("pointerleave", (event) => event.pointerType !== "touch" && preview(null));
  on("focusin", showPreview);
  on("focusout", showPreview);
  on("keyup", (event) => event.key === "Tab" && reveal());

  // A finger shows the preview as it comes down. A tap then plays; a hold, or a scroll, does not.
  on("pointerdown", (event) => {
    if (event.pointerType === "mouse") return (touch = null);
    const { timeStamp: time, screenX: x, screenY: y } = event;
    const doubled = touch && time - touch.time < DOUBLE_TAP && Math.hypot(x - touch.x, y - touch.y) < FINGER;
    touch = { time, x, y, doubled, held: false };
    if (previewed(event)) preview(previewed(event));
  });
  on("pointerup", (event) => touch && (touch.held = event.timeStamp - touch.time > HOLD));
  on("contextmenu", (event) => {
    if (!touch || !previewed(event)) return;
    event.preventDefault();
    event.stopPropagation();
  });

  // A drawn control may be gone before the button comes up, so a mouse acts on the way down.
  on("mousedown", (event) => {
    const control = event.target.closest("g[data-action]");
    if (!control || event.button !== 0) return;
    event.preventDefault();
    panel().focus({ preventScroll: true });
    if (!touch) activate(control, event.detail > 1);
  });

  on("click", (event) => {
    const control = event.target.closest("[data-action]");
    if (!control) return touch && preview(null);
    const byKeyOrScreenReader = event.detail === 0;
    if (byKeyOrScreenReader) activate(control);
    else if (!touch) control.tagName === "BUTTON" && activate(control, event.detail > 1);
    else if (!(touch.held && previewed(event))) activate(control, touch.doubled);
  });

  for (const type of ["change", "input"]) {
    on(type, ({ target }) => target.dataset[type] && ask(target.dataset[type], target.value));
  }

  on("change", ({ target }) => target.dataset.upload && upload(target, [...target.files].map(named)));
  on("dragover", (event) => el.querySelector(".vn-drop") && event.preventDefault());
  on("drop", (event) => {
    const chooser = el.querySelector(".vn-drop [data-upload]");
    if (!chooser) return;
    event.preventDefault();
    dropped(event.dataTransfer).then((files) => upload(chooser, files));
  });
  // A framed page has no script of its own, and takes the height of its content.
  holder.addEventListener("load", ({ target }) => target.contentDocument && fitFrame(target), true);

  on("keydown", (event) => {
    if (event.key === "Escape") return el.closest(".jp-Cell")?.focus({ preventScroll: true });
    if (event.key === "Tab" || event.ctrlKey || event.metaKey || event.altKey) return;
    event.stopPropagation();
    if (event.key === "Enter" && event.target.matches("input[type=text]")) return submit(event);
    if (event.target.matches(FIELDS)) return;
    if (event.key in DIRECTIONS) {
      if (event.target.matches(".vn-moves, .vn-frame")) return; // the keys scroll these
      event.preventDefault();
      arrow(event);
    } else if (event.key === "Enter" && event.repeat) {
      event.preventDefault();
    } else if (event.key === "Enter" && !event.shiftKey && event.target === panel()) {
      event.preventDefault();
      const primary = [...el.querySelectorAll(".vn-primary")].at(-1);
      if (primary) activate(primary);
    } else if (["Enter", " "].includes(event.key) && event.target.matches("g[data-action]")) {
      event.preventDefault();
      activate(event.target);
    }
  });

  function stop() {
    clearTimeout(timer);
    clearTimeout(patience);
  }

  return { show, warn, stop };
}

// Jupyter's transport.

const SILENT =
  "Python is not answering, so nothing is being played or saved. If a cell is running, your clicks wait for it. " +
  "If not, run this cell again.";
const GONE = "Python was restarted, so this widget no longer plays or saves. Run this cell again to go on.";

function unpack(bytes) {
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).text();
}

async function render({ model, el }) {
  const view = mount(el, (action, value) => model.send({ action, value }), () => SILENT);
  let shown = Promise.resolve();

  function repaint() {
    const page = unpack(model.get("_page"));
    shown = shown.then(() => page).then(view.show);
    return shown;
  }

  model.on("change:_page", repaint);
  model.on("comm_live_update", () => view.warn(GONE));
  await repaint();
  return view.stop;
}
