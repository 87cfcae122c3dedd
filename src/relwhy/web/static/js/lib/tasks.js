import { Refusal, get } from "./api.js";

const POLL_MILLISECONDS = 300;

/** Follows a long job on the server and gives its result. `report` gets the share that is done, if that is known. */
export async function follow(task, report) {
  while (task.state !== "done") {
    if (task.state === "failed") throw new Refusal(task.error);
    report(task.total ? task.done / task.total : null);
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
    task = await get(`tasks/${task.id}`);
  }
  return task.result;
}
