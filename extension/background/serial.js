/**
 * Returns a function that runs tasks one after another, in the order given.
 * Storage has no transactions, so each read-then-write goes through one of these.
 */
export function serial() {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  /**
   * @template Result
   * @param {() => Promise<Result>} task
   */
  return (task) => {
    const result = last.then(task, task);
    last = result.catch(() => {});
    return result;
  };
}
