// The editor: it suggests, and the person decides.

const CHAIN_COLOURS = 6;

/** The server counts characters, and JavaScript counts halves of some, such as emoji. */
const between = (text, start, end) => [...text].slice(start, end).join("");

function spansView(text, spans, view) {
  let at = 0;
  const nodes = spans.map((span) => [between(text, at, span.start), view(span, between(text, span.start, (at = span.end)))]);
  return make("p", { class: "draft" }, nodes, between(text, at));
}

function chainsView(text, chains) {
  const body = make("div");
  function show(kind) {
    const { count, length, crossings } = chains[kind];
    const spans = chains[kind].chains.flatMap((chain, n) => chain.map(([start, end]) => ({ start, end, n }))).sort((a, b) => a.start - b.start);
    const link = (span, word) => make("mark", { class: `chain c${span.n % CHAIN_COLOURS}` }, word, make("sub", {}, String(span.n + 1)));
    fill(body, make("p", {}, `Chains: ${count}. Average length: ${length}. Crossings: ${crossings}. Fewer crossings are easier to follow.`), spansView(text, spans, link));
  }
  show("exact");
  const kinds = make("select", { onchange: (event) => show(event.target.value) }, Object.keys(chains).map((kind) => make("option", {}, kind)));
  return [make("label", {}, "Words that are ", kinds), body];
}

function statisticsView({ before, after }) {
  const rows = Object.keys(after).map((name) => make("tr", {}, make("th", { scope: "row" }, name), make("td", {}, String(before[name])), make("td", {}, String(after[name]))));
  return make("table", {}, make("tr", {}, ["Measure", "Before", "After"].map((name) => make("th", { scope: "col" }, name))), rows);
}

function openEditor(start) {
  const field = make("textarea", { rows: 6, spellcheck: "false" }, start);
  const share = make("input", { type: "range", min: 0, max: 1, step: 0.1, value: 0.7, onchange: () => refresh() });
  const most = make("select", { onchange: () => refresh() }, [1, 2, 3].map((n) => make("option", { selected: n === 3 }, String(n))));
  const [warnings, results] = [make("div", { role: "alert" }), make("div")];
  const versions = [];
  let [latest, reviewed] = [0, ""];

  async function refresh() {
    const [text, run] = [field.value, ++latest];
    if (!text.trim()) return;
    if (versions.at(-1) !== text) versions.push(text);
    const request = { text, original: versions[0], share: Number(share.value), number: Number(most.value) };
    if (JSON.stringify(request) === reviewed) return;
    const review = await call("review", request);
    if (!review || run !== latest || field.value !== text) return;
    reviewed = JSON.stringify(request);
    showReview(text, review);
  }

  function apply(text, span, replacement) {
    if (field.value === text) field.value = between(text, 0, span.start) + replacement + between(text, span.end);
    field.focus({ preventScroll: true });
    refresh();
  }

  function undo() {
    if (versions.length > 1 && field.value === versions.at(-1)) versions.pop();
    field.value = versions.at(-1) ?? field.value;
    refresh();
  }

  function adviceView(text, advice) {
    const offer = make("div", { "aria-live": "polite" });
    const show = (result) => fill(offer, result.text ? [make("blockquote", {}, result.text), button("Use this", () => apply(text, advice, result.text))] : quiet(result.note));
    const rewrite = button("Suggest a rewrite", () => runTask("rewrite", { text: advice.sentence }, show));
    return make("div", { class: "remark" }, make("blockquote", {}, advice.sentence), advice.tips.map((tip) => make("p", {}, tip)), rewrite, offer);
  }

  function showReview(text, review) {
    const picker = make("div", { class: "picker", tabindex: -1 });
    const flagView = (flag, words) => {
      const pick = () => {
        fill(picker, make("p", {}, flag.note), make("div", { class: "choices" }, flag.choices.map((choice) => button(choice, () => apply(text, flag, choice)))));
        picker.focus();
      };
      return button(words, pick, { class: `flag ${flag.kind}` });
    };
    const strategies = Object.entries(review.strategies).map(([name, example]) => make("li", {}, make("strong", {}, `${name}: `), example ? `yes, as in “${example}”` : "not seen"));
    fill(warnings, review.warnings.map(notice));
    fill(
      results,
      [make("h3", {}, "Words"), quiet("Choose an underlined word to see simpler ones."), spansView(text, review.flags, flagView), picker],
      [make("h3", {}, "Sentences"), review.advice.length ? review.advice.map((advice) => adviceView(text, advice)) : quiet("Nothing to suggest.")],
      [make("h3", {}, "Chains of topics"), chainsView(text, review.chains)],
      [make("h3", {}, "Statistics"), statisticsView(review)],
      [make("h3", {}, "Ways of telling"), quiet("A small model's guess."), make("ul", {}, strategies)],
    );
  }

  const restart = () => {
    versions.length = 0;
    refresh();
  };
  field.addEventListener("change", refresh);
  openTool(
    "Edit a text to pass on",
    make("label", {}, "Your text", field),
    make("div", { class: "choices" }, button("Get suggestions", refresh, { class: "main" }), button("Undo", undo), button("Treat as a new text", restart)),
    make("div", { class: "choices" }, make("label", {}, "Words to flag ", share), make("label", {}, "Choices ", most)),
    warnings,
    results,
  );
  refresh();
}
