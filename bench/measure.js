// Timing and formatting that the benchmark's rows share.

/**
 * One line of the report. `met` is undefined where there is no target.
 * @typedef {{work: string, measured: string, baseline: string, result: string, target: string, met?: boolean}} Row
 */

/**
 * @param {number[]} samples
 * @returns {number}
 */
export function median(samples) {
  return samples.toSorted((a, b) => a - b)[Math.floor(samples.length / 2)];
}

/**
 * @param {() => unknown} work
 * @returns {Promise<number>} milliseconds
 */
export async function time(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/**
 * @param {number} duration
 * @returns {string}
 */
export function milliseconds(duration) {
  return `${Number(duration.toPrecision(3)).toLocaleString("en")} ms`;
}

/**
 * @param {string} work
 * @param {number} measured
 * @param {number} baseline
 * @param {string} baselineName
 * @param {number} [limit]
 * @returns {Row}
 */
export function ratioRow(work, measured, baseline, baselineName, limit) {
  return {
    work,
    measured: milliseconds(measured),
    baseline: `${milliseconds(baseline)}, ${baselineName}`,
    result: `${(measured / baseline).toFixed(2)} times`,
    target: limit ? `at most ${limit} times` : "",
    met: limit ? measured <= limit * baseline : undefined,
  };
}
