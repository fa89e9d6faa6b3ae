// Talking to the server. The token lives as long as the tab, so a reload finds the conversation again.

const POLL_MS = 250;
const visit = { token: "", version: 0, paperId: "", paper: null, level: "plain", busy: false };

const pause = () => new Promise((resume) => setTimeout(resume, POLL_MS));

function remember(token) {
  visit.token = token;
  try {
    sessionStorage.setItem("plainread", token);
  } catch {
    // A browser may refuse storage to a page in a frame. The conversation then lasts until a reload.
  }
}

function recall() {
  try {
    return sessionStorage.getItem("plainread") || "";
  } catch {
    return "";
  }
}

/** The server's answer, or null once the reader has been told what went wrong. */
async function call(action, fields = {}) {
  const token = visit.token;
  let answer;
  try {
    answer = await server.act({ action, token, since: visit.version, ...fields });
  } catch {
    answer = null;
  }
  if (token && token !== visit.token) return null; // the paper was forgotten meanwhile
  answer ??= { error: "I could not reach Plainread. Please check that it is still running." };
  if (answer.gone) clearRoom();
  if (answer.token) remember(answer.token);
  if (answer.error) showProblem(answer.error);
  return answer.error ? null : answer;
}

/** Follows the server's task until it ends, and gives its last state. */
async function follow(onResult = () => {}) {
  let shown = "null";
  for (;;) {
    const state = await call("state");
    if (!state) return setBusy(false);
    await showState(state);
    if (JSON.stringify(state.result) !== shown) onResult(state.result);
    shown = JSON.stringify(state.result);
    if (!state.busy) return state;
    await pause();
  }
}

async function runTask(action, fields, onResult) {
  // What the reader asks for now matters more than what is still being written: it may be urgent.
  if (visit.busy && visit.paper && byId("welcome").hidden) await call("stop");
  while (visit.busy) await pause();
  showProblem("");
  setBusy(true, "Working…");
  if (!(await call(action, fields))) return setBusy(false);
  const state = await follow(onResult);
  if (state?.problem) showProblem(state.problem);
  return state && !state.problem;
}

function setBusy(busy, status = "") {
  visit.busy = busy;
  byId("progress").hidden = !busy;
  if (byId("status").textContent !== status) byId("status").textContent = status;
}
