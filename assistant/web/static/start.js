// Opening and forgetting a paper, and starting the page.

function showRoom() {
  const open = Boolean(visit.paper);
  for (const id of ["guide", "paper", "tabs", "paper-controls", "paper-title"]) byId(id).hidden = !open;
  for (const id of ["turns", "preview", "tool"]) fill(byId(id));
  byId("paper-title").textContent = byId("paper-title").title = visit.paper?.title ?? "";
  room.classList.toggle("open", open);
  byId("guide").scrollTop = 0;
  showMiddle(open ? "turns" : "welcome");
}

function clearRoom() {
  remember("");
  Object.assign(visit, { version: 0, paperId: "", paper: null, level: "plain" });
  shown.watcher?.disconnect();
  for (const id of ["card", "keys", "pages", "text", "help", "term"]) fill(byId(id));
  byId("paste").value = "";
  setBusy(false);
  showRoom();
}

async function showPreview() {
  fill(byId("preview"), make("div"));
  const answer = await call("preview");
  if (answer?.image && byId("preview").hasChildNodes()) {
    fill(byId("preview"), make("img", { src: answer.image, alt: "The first page of the paper that is being read" }));
    byId("preview").firstChild.onload = () => scrollWithin(byId("scroller"), byId("preview"), 0);
  }
}

async function openPaper(action, text) {
  const opened = await runTask(action, { text });
  fill(byId("preview"));
  if (opened) byId("turns").querySelector("button")?.focus();
}

function upload(file) {
  if (!file) return;
  if (file.size > facts.maxBytes) return showProblem(facts.tooBig);
  const reader = new FileReader();
  reader.onload = () => openPaper("upload", reader.result.split(",")[1] ?? "");
  reader.onerror = () => showProblem("I could not open that file. Please choose it again.");
  reader.readAsDataURL(file);
}

function wireOpening() {
  byId("choose").onclick = () => byId("file").click();
  byId("file").onchange = (event) => {
    upload(event.target.files[0]);
    event.target.value = "";
  };
  room.ondragover = (event) => event.preventDefault();
  room.ondrop = (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    if (visit.paper && byId("welcome").hidden) showProblem("To change papers, choose Another paper first.");
    else upload(event.dataTransfer.files[0]);
  };
  byId("example").onclick = () => openPaper("example", "");
  byId("paste-form").onsubmit = (event) => {
    event.preventDefault();
    openPaper("paste", byId("paste").value);
  };
  byId("another").onclick = () => {
    showMiddle("welcome");
    byId("choose").focus();
  };
  byId("keep-paper").onclick = closeTool;
  byId("open-editor").onclick = () => openEditor("");
  byId("forget").onclick = async () => {
    if (!(await call("forget"))) return;
    clearRoom();
    byId("choose").focus();
  };
}

// Behind a proxy the server listens on loopback, yet the reader is on another computer.
const onThisComputer = ["127.0.0.1", "localhost", "[::1]"].includes(location.hostname);
byId("privacy").textContent = onThisComputer ? facts.privacy : facts.hostedPrivacy;
for (const id of ["disclaimer", "limits"]) byId(id).textContent = facts[id];
byId("source").href = facts.source;
byId("dismiss").onclick = () => showProblem("");
for (const tab of byId("tabs").children) {
  tab.onclick = () => showPane(tab.dataset.pane);
}
document.addEventListener("keydown", (event) => event.key === "Escape" && closeTerm());
document.addEventListener("click", (event) => byId("term").contains(event.target) || closeTerm());
wireOpening();
wireChat();
wirePaper();
showRoom();
visit.token = recall();
if (visit.token) follow();
room.dataset.ready = "true";
