const tasks: (() => unknown)[] = [];

/** Runs `task` after the test file, the latest first. */
export function cleanUpLater(task: () => unknown) {
  tasks.push(task);
}

afterAll(async () => {
  for (const task of tasks.splice(0).reverse()) await task();
});
