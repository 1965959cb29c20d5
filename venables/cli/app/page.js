// The app's transport. It is appended to panel.js, and uses its `mount` and `unpack`.

const APP_SILENT = "Python is not answering. If this lasts, see that venables app is running, and reload: your work is kept.";
// Well under the 10 MB that the server takes in one message.
const PART_BYTES = 2 ** 20;
const COOKIE = "venables-browser";
const COOKIE_SECONDS = 400 * 24 * 60 * 60; // the most that browsers allow

// Unlike the browser's storage, a cookie is still there when the server comes back on another port.
function browserName() {
  const known = document.cookie.match(`(?:^|; )${COOKIE}=([^;]+)`)?.[1];
  const name = known ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  document.cookie = `${COOKIE}=${name}; path=/; max-age=${COOKIE_SECONDS}; samesite=strict`;
  return name;
}

function renderApp({ model }) {
  // The page takes the place of Voilà's frame, which would add margins and scroll bars of its own.
  const el = document.createElement("div");
  document.body.prepend(el);
  const view = mount(el, send, () => APP_SILENT);
  let shown = Promise.resolve();
  let shownPage;

  function send(action, value = "") {
    const bytes = new TextEncoder().encode(value);
    const parts = Math.max(1, Math.ceil(bytes.length / PART_BYTES));
    for (let part = 0; part < parts; part++) {
      const content = bytes.slice(part * PART_BYTES, (part + 1) * PART_BYTES);
      model.send({ action, is_first: part === 0, is_last: part === parts - 1 }, undefined, [content.buffer]);
    }
  }

  function show(html) {
    view.show(html);
    document.getElementById("starting")?.remove();
    const { page, title } = el.querySelector(".vn-site").dataset;
    document.title = title;
    if (page === shownPage) return;
    // After Back or Forward, the address names the page already.
    if (shownPage === undefined || location.hash === `#${page}`) history.replaceState(null, "", `#${page}`);
    else history.pushState(null, "", `#${page}`);
    shownPage = page;
    scrollTo(0, 0);
  }

  const follow = () => send("follow", location.hash.slice(1));

  model.on("change:_page", () => {
    const page = unpack(model.get("_page"));
    shown = shown.then(() => page).then(show);
  });
  addEventListener("hashchange", follow);
  send("browser", browserName());
  follow();
  return view.stop;
}

export default { render: renderApp };
