// The other ways in. Each takes the chat's place, so that its citations can still open beside it.

const TOOLS = [
  ["Numbers as pictures", openPictures],
  ["Were people like me in it?", openPeople],
  ["Read it as a news story", openStory],
  ["Check my understanding", openQuiz],
  ["Download a visit sheet", downloadSheet],
  ["Edit a text to pass on", () => openEditor("")],
];

function openTool(title, ...content) {
  const heading = make("h2", { tabindex: -1 }, title);
  const body = make("div", {}, content.length ? content : quiet("Working…"));
  fill(byId("tool"), button("Back to the chat", closeTool), heading, body);
  showMiddle("tool");
  byId("scroller").scrollTop = 0;
  heading.focus({ preventScroll: true });
  return body;
}

function closeTool() {
  showMiddle(visit.paper ? "turns" : "welcome");
  byId("scroller").scrollTop = visit.paper ? byId("scroller").scrollHeight : 0;
  byId("question").focus();
}

function textForm(label, action, onText) {
  const field = make("textarea", { rows: 3, spellcheck: "false" });
  const onsubmit = (event) => {
    event.preventDefault();
    onText(field.value);
  };
  return make("form", { onsubmit }, make("label", {}, label, field), make("button", { class: "main" }, action));
}

function iconArray(group) {
  const count = Math.round(group.percent);
  const icons = Array.from({ length: 100 }, (_, at) => make("i", { class: at < count ? "on" : at === 0 && group.percent > 0 ? "part" : "" }));
  const words = group.counted ? `${group.words} (${group.counted})` : group.words;
  return make("div", {}, make("div", { class: "array", role: "img", "aria-label": `${group.name}: ${words}` }, icons), make("p", {}, make("strong", {}, group.name), make("br"), words));
}

async function openPictures() {
  const body = openTool("Numbers as pictures");
  const answer = await call("pictures");
  if (!answer) return;
  const numbers = [];
  const figures = answer.pictures.map((picture) => {
    const caption = make("figcaption", {}, `${picture.difference} ${picture.span} `, citeButton(picture.citations[0].id, numbers));
    return make("figure", { class: picture.harm ? "harm" : "" }, make("h3", {}, picture.outcome), make("div", { class: "pair" }, picture.groups.map(iconArray)), caption);
  });
  const key = "Each picture shows 100 people. The filled ones had the thing named above them. These are some of the paper's figures, not all.";
  fill(body, figures.length ? [make("p", {}, key), figures] : make("p", {}, "I found no figures for two groups that I am sure enough of to draw. You can still ask me about the results."));
}

function openPeople() {
  const lines = make("div", { "aria-live": "polite" });
  let latest = 0;
  async function show(text) {
    const run = ++latest;
    fill(lines, quiet("Working…"));
    const answer = await call("people", { text });
    if (run !== latest) return;
    const numbers = [];
    const details = answer?.details.map((detail, at, all) => [
      all[at - 1]?.heading !== detail.heading && make("h3", {}, detail.heading),
      make("div", { class: detail.touches.length ? "touched" : "" }, detail.touches.length && make("strong", {}, `You mentioned: ${detail.touches.join(", ")}`), claimsView(detail.claims, numbers)),
    ]);
    fill(lines, details, answer && notice(answer.closing));
  }
  openTool("Were people like me in it?", textForm("Age, health problems and medicines, if you like", "Mark the lines", show), lines);
  show("");
}

function openStory() {
  const body = openTool("The paper as a news story");
  runTask("story", {}, (story) => {
    const numbers = [];
    fill(body, make("h3", { class: "headline" }, story.headline), story.parts.map((part) => [make("h4", {}, part.heading), claimsView(part.claims, numbers)]), story.notices.map(notice));
  });
}

function plainerOffer() {
  const plainer = visit.level === "original" ? "standard" : "plain";
  return visit.level !== "plain" && make("p", {}, button("Would plainer wording help?", () => setLevel(plainer)));
}

function quizQuestion(question) {
  const feedback = make("div", { "aria-live": "polite" });
  const options = question.options.map((option, at) => {
    const answer = () => {
      options.forEach((other, n) => other.setAttribute("aria-pressed", n === at));
      const right = at === question.answer;
      const verdict = right ? "That is right." : `Not quite. The answer is: ${question.options[question.answer]}`;
      fill(feedback, make("p", { class: "opening" }, verdict), claimsView(question.claims), !right && plainerOffer());
    };
    return button(option, answer, { "aria-pressed": "false" });
  });
  return make("fieldset", {}, make("legend", {}, question.question), make("div", { class: "choices" }, options), feedback);
}

async function openQuiz() {
  const body = openTool("Check my understanding");
  const quiz = await call("quiz");
  const heard = make("div", { "aria-live": "polite" });
  async function teach(text) {
    fill(heard, quiet("Working…"));
    const answer = await call("teach", { text });
    const numbers = [];
    const remarks = answer?.remarks.map((remark) => make("div", { class: `remark ${remark.kind}` }, make("p", { class: "opening" }, remark.lead), claimsView(remark.claims, numbers)));
    fill(heard, answer && make("p", {}, answer.opening), remarks, answer?.offers_plainer && plainerOffer());
  }
  fill(body, quiz?.questions.map(quizQuestion), textForm("Or explain the study in your own words", "See how I did", teach), heard);
}

async function downloadSheet() {
  const body = openTool("Your visit sheet");
  const answer = await call("sheet");
  if (!answer) return;
  const link = make("a", { href: answer.file, download: "visit-sheet.pdf" }, "Download it again");
  fill(body, make("p", {}, "It has the study card, the answers you kept (or the key questions, if you kept none), the hard words, and questions for your doctor."), link);
  link.click();
}
