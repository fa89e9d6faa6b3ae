// The guide: the study card and the key questions. They fill in while the chat is already usable.

const CARD_LINES_OPEN = 3;
let guideRun = 0;

function cardView(card) {
  const numbers = [];
  const lines = card.lines.map((line) => [make("dt", {}, line.label), make("dd", {}, claimsView(line.claims, numbers), line.note && make("p", {}, line.note))]);
  return [
    [...card.notices, ...visit.paper.notices].map(notice),
    make("dl", {}, lines.slice(0, CARD_LINES_OPEN)),
    lines.length > CARD_LINES_OPEN && make("details", {}, make("summary", {}, "More about this study"), make("dl", {}, lines.slice(CARD_LINES_OPEN))),
  ];
}

async function fillGuide() {
  const run = ++guideRun;
  const items = visit.paper.questions.map((question) => make("li", {}, button(question, () => ask(question), { class: "link" }), make("div", {}, quiet("…"))));
  fill(byId("keys"), items);
  fill(byId("card"), quiet("Working this out…"));
  fill(byId("more"), TOOLS.map(([label, open]) => button(label, open)));
  const card = await call("card");
  if (!card || run !== guideRun) return;
  fill(byId("card"), cardView(card));
  for (const [number, item] of items.entries()) {
    const reply = await call("key", { number });
    if (!reply || run !== guideRun) return;
    fill(item.lastChild, replyView(reply));
  }
}
