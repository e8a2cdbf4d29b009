/** A seeded generator, so that a failure can be run again. */
export class Random {
  constructor(seed) {
    this.state = seed;
  }

  below(limit) {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.state / 2 ** 32) * limit);
  }

  pick(choices) {
    return choices[this.below(choices.length)];
  }

  list(min, max, make) {
    return Array.from({ length: min + this.below(max - min + 1) }, make);
  }
}
