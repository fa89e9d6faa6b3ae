// The conversation.

function showMiddle(name) {
  for (const id of ["welcome", "tool"]) byId(id).hidden = id !== name;
  byId("turns").hidden = name === "tool" || (name === "welcome" && Boolean(visit.paper));
  byId("keep-paper").hidden = !visit.paper;
  showPane("chat");
}

async function ask(text) {
  if (!text.trim()) return false;
  showMiddle(visit.paper ? "turns" : "welcome");
  return runTask("ask", { text });
}

async function setLevel(level) {
  showMiddle("turns");
  await runTask("level", { level });
  byId("level").value = visit.level;
}

function keepButton(turn) {
  const keep = async (event) => {
    const self = event.currentTarget;
    if (await call("keep", { number: turn.at })) self.setAttribute("aria-pressed", self.getAttribute("aria-pressed") !== "true");
  };
  return button("Keep for my visit sheet", keep, { class: "small", "aria-pressed": String(turn.kept) });
}

function turnView(turn) {
  const { reply } = turn;
  const choose = (number) => runTask("familiarity", { number }).then(() => isNarrow() || byId("question").focus());
  const [source] = reply.evidence;
  return [
    turn.question && make("p", { class: "asked" }, turn.question),
    make(
      "div",
      { class: "reply", "aria-busy": String(!reply.done) },
      replyView(reply),
      !reply.done && !reply.claims.length && reply.evidence.length && [quiet(`Found in ${placeOf(source)}. I am putting it plainly.`), make("blockquote", {}, visit.paper.sentences[source].text)],
      reply.asks_familiarity && make("div", { class: "choices familiarity" }, facts.choices.map((label, at) => button(label, () => choose(at + 1)))),
      reply.done && reply.claims.length && make("div", { class: "choices" }, keepButton(turn), button("Edit to pass on", () => openEditor(plainText(reply)), { class: "small" })),
    ),
    make("div", { class: "choices suggestions" }, reply.suggestions.map((question) => button(question, () => ask(question)))),
  ];
}

function showTurns(turns) {
  const log = byId("turns");
  for (const turn of turns) {
    const isNew = !log.children[turn.at];
    const node = log.children[turn.at] ?? log.appendChild(make("div", { class: "turn" }));
    fill(node, turnView(turn));
    if (node === log.lastChild && !log.hidden) scrollWithin(byId("scroller"), node, 0.02);
    if (isNew && turn.reply.evidence.length) highlight(turn.reply.evidence);
  }
}

async function showState(state) {
  if (state.paper !== visit.paperId) {
    const outline = await call("outline");
    const whole = outline && (await call("state", { since: 0 }));
    if (!whole) return;
    Object.assign(state, whole);
    Object.assign(visit, { paper: outline, paperId: state.paper, level: state.level });
    showRoom();
    showPaper();
    fillGuide();
  } else if (state.level !== visit.level) {
    visit.level = state.level;
    if (visit.paper) fillGuide();
  }
  if (state.preview && !byId("preview").hasChildNodes()) showPreview();
  byId("level").value = state.level;
  visit.version = state.version;
  room.classList.toggle("familiar", state.familiar);
  setBusy(state.busy, [state.status, state.model].filter(Boolean).join(" "));
  showTurns(state.turns);
}

function wireChat() {
  const field = byId("question");
  byId("ask-form").onsubmit = async (event) => {
    event.preventDefault();
    const text = field.value;
    field.value = "";
    if (!(await ask(text)) && !field.value) field.value = text; // a refused message is not lost
  };
  field.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    byId("send").click();
  };
  byId("stop").onclick = () => call("stop").then(() => field.focus());
  byId("level").onchange = (event) => setLevel(event.target.value);
}
