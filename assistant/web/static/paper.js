// The paper: its pages or its reflowed text, highlights, and the help strip beside it.

const ZOOMS = [1, 1.35, 1.8, 2.4];
const shown = { zoom: 0, lit: [], selected: [], watcher: null };
const over = ([, left, top, width, height]) => `left:${left}%;top:${top}%;width:${width}%;height:${height}%`;

function showPaper() {
  const { pages, sentences } = visit.paper;
  shown.watcher?.disconnect();
  shown.watcher = new IntersectionObserver((entries) => entries.forEach(onView), { root: byId("sheets"), rootMargin: "700px" });
  const starts = sentences.filter((s, id) => ["prose", "item"].includes(s.kind) && s.section && sentences.findIndex((t) => t.section === s.section) === id);
  fill(byId("pages"), pages.map((ratio, at) => pageView(ratio, at + 1, starts)));
  fill(byId("text"), textView(starts));
  element.querySelectorAll(".page, .passage").forEach((node) => shown.watcher.observe(node));
  Object.assign(shown, { lit: [], selected: [] });
  byId("show-pages").hidden = byId("show-text").hidden = !pages.length;
  byId("help").hidden = byId("explain").hidden = true;
  showAs(pages.length && innerWidth > 700 ? "pages" : "text");
  setZoom(0);
  byId("sheets").scrollTop = 0;
}

function gistButton(section, attributes) {
  const ask = (event) => helpWith(`Gist: ${section}`, "gist", { text: section }, event.currentTarget);
  return button("Gist", ask, { class: "gist", "aria-label": `Gist of ${section}`, ...attributes });
}

function pageView(ratio, number, starts) {
  const gists = starts.filter((s) => s.boxes[0]?.[0] === number).map(({ section, boxes: [[, left, top]] }) => {
    return gistButton(section, { style: `top:${top - 2}%;${left > 45 ? "right" : "left"}:-38px` });
  });
  return make("div", { class: "page", "data-page": number, style: `aspect-ratio:${ratio}` }, make("div", { class: "print" }, quiet(`Page ${number}`)), gists);
}

function textView(starts) {
  const nodes = [];
  visit.paper.sentences.forEach((sentence, id, all) => {
    if (starts.includes(sentence)) nodes.push(make("div", { class: "heading" }, make("h3", {}, sentence.section), gistButton(sentence.section)));
    if (!id || sentence.kind === "row" || starts.includes(sentence) || all[id - 1].paragraph !== sentence.paragraph) {
      const passage = make("p", { class: `passage ${sentence.kind}` });
      const explain = (event) => helpWith("In plainer words", "explain", { ids: idsIn(passage) }, event.currentTarget);
      passage.append(button("Explain", explain, { class: "link small", "aria-label": "Explain this paragraph" }));
      nodes.push(passage);
    }
    nodes.at(-1).lastChild.before(make("span", { "data-sentence": id }, sentence.text), " ");
  });
  return [make("h2", {}, visit.paper.title), nodes];
}

const idsIn = (node) => [...node.querySelectorAll("[data-sentence]")].map((span) => Number(span.dataset.sentence));

function onView({ target, isIntersecting }) {
  if (target.dataset.page) {
    if (isIntersecting) loadPage(target);
  } else if (isIntersecting) {
    shown.watcher.unobserve(target);
    underline(target);
  }
}

async function underline(passage) {
  const answer = await call("terms", { ids: idsIn(passage).slice(0, 400) });
  for (const [id, pieces] of Object.entries(answer?.pieces ?? {})) fill(passage.querySelector(`[data-sentence="${id}"]`), piecesView(pieces));
}

async function loadPage(page) {
  const width = Math.min(2600, Math.max(1000, Math.ceil((page.clientWidth * devicePixelRatio) / 400) * 400));
  if (page.dataset.width >= width) return;
  page.dataset.width = width;
  const answer = await call("page", { number: Number(page.dataset.page), width });
  if (!answer) return delete page.dataset.width;
  const words = answer.words.map(([id, text, box]) => make("span", { "data-sentence": id, style: `${over(box)};font-size:${box[4] * 0.75}cqh` }, `${text} `));
  fill(
    page.querySelector(".print"),
    make("img", { src: answer.image, alt: `Page ${page.dataset.page}. The Text view has its words.` }),
    make("div", { class: "words", "aria-hidden": true }, words),
    answer.terms.map((term) => termButton(term, { style: over(term.box), "aria-label": term.term })),
  );
}

function showAs(view) {
  for (const name of ["pages", "text"]) {
    byId(name).hidden = name !== view;
    byId(`show-${name}`).setAttribute("aria-pressed", name === view);
  }
  highlight(shown.lit);
}

function setZoom(step) {
  const sheets = byId("sheets");
  const place = sheets.scrollTop / (sheets.scrollHeight || 1);
  shown.zoom = Math.max(0, Math.min(ZOOMS.length - 1, step));
  sheets.style.setProperty("--zoom", ZOOMS[shown.zoom]);
  sheets.scrollTop = place * sheets.scrollHeight;
  for (const page of byId("pages").children) {
    shown.watcher.unobserve(page); // watching it anew loads it more sharply if it is in view
    shown.watcher.observe(page);
  }
}

function highlight(ids, scroll = true) {
  shown.lit = ids;
  element.querySelectorAll(".light").forEach((node) => node.remove());
  element.querySelectorAll(".lit").forEach((node) => node.classList.remove("lit"));
  const marks = ids.flatMap((id) => {
    if (byId("pages").hidden) {
      const span = byId("text").querySelector(`[data-sentence="${id}"]`);
      span.classList.add("lit");
      return span;
    }
    return visit.paper.sentences[id].boxes.map((box) => byId("pages").children[box[0] - 1].appendChild(make("div", { class: "light", style: over(box) })));
  });
  if (scroll && marks.length) scrollWithin(byId("sheets"), marks[0]);
}

function openHelp(title, opener, ...content) {
  const from = room.dataset.pane;
  const close = () => {
    byId("help").hidden = true;
    showPane(from);
    opener?.focus();
  };
  const label = isNarrow() && from !== "paper" ? `Back to the ${from}` : "Close";
  fill(byId("help"), make("div", { class: "heading" }, make("h3", {}, title), button(label, close, { class: "close" })), make("div", { class: "body" }, content));
  byId("help").hidden = false;
  if (isNarrow()) showPane("paper");
  byId("help").focus({ preventScroll: true });
}

function showSource(id, opener) {
  const { lead, text } = visit.paper.sentences[id];
  if (!byId("help").contains(opener)) openHelp(`The paper says (${placeOf(id)})`, opener, make("blockquote", {}, lead ? `${lead}: ${text}` : text));
  highlight([id]);
}

async function helpWith(title, action, fields, opener) {
  openHelp(title, opener, quiet("Writing and checking…"));
  const body = byId("help").querySelector(".body");
  if (!(await runTask(action, fields, (reply) => fill(body, replyView(reply)))) || !body.querySelector(".claim")) fill(body, quiet("Nothing was written. Please try again."));
}

function onSelection() {
  const selection = getSelection();
  if (selection.isCollapsed || !byId("sheets").contains(selection.anchorNode)) return;
  const range = selection.getRangeAt(0);
  const spans = [...byId(byId("pages").hidden ? "text" : "pages").querySelectorAll("[data-sentence]")].filter((span) => range.intersectsNode(span));
  offerExplain([...new Set(spans.map((span) => Number(span.dataset.sentence)))].slice(0, 400));
}

function offerExplain(ids) {
  shown.selected = ids;
  byId("explain").hidden = !ids.length;
}

function wirePaper() {
  byId("show-pages").onclick = () => showAs("pages");
  byId("show-text").onclick = () => showAs("text");
  byId("zoom-in").onclick = () => setZoom(shown.zoom + 1);
  byId("zoom-out").onclick = () => setZoom(shown.zoom - 1);
  byId("explain").onclick = () => {
    highlight(shown.selected, false);
    helpWith("In plainer words", "explain", { ids: shown.selected }, byId("sheets"));
    offerExplain([]);
  };
  byId("sheets").addEventListener("click", (event) => {
    if (!getSelection().isCollapsed || event.target.closest("button")) return;
    const span = event.target.closest("[data-sentence]");
    offerExplain(span ? [Number(span.dataset.sentence)] : []);
    highlight(shown.selected, false);
  });
  byId("help").addEventListener("keydown", (event) => event.key === "Escape" && byId("help").querySelector(".close").click());
  document.addEventListener("selectionchange", onSelection);
}
