// The part of the shell's language that is simulated: lists, pipelines, subshells, background
// commands, redirections, quotes and plain variables.

/** @typedef {{ fd: number, operator: string, target: string }} Redirection */
/** @typedef {{ words: string[], list?: Step[], redirections: Redirection[] }} Stage A command, or a list in parentheses. */
/** @typedef {{ condition?: string, stages: Stage[] }} Pipeline Runs if the status before it suits `&&` or `||`. */
/** @typedef {{ pipelines: Pipeline[], background: boolean }} Step */

const TOKEN = /[ \t]*(&&|\|\||\d?(?:>>|>&|>|<)|[;&|()\n]|(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^\s;&|()<>'"\\])+)/gy;
const OPERATOR = /^(&&|\|\||[;&|()\n])$/;
const REDIRECTION = /^(\d?)(>>|>&|>|<)$/;
const VARIABLE = /\$(?:\{(\w+)\}|([A-Za-z_]\w*|[$?]))/g;
const KEYWORDS = /^(if|for|while|until|case|function|trap|set|read|eval|source|[.{![])$/;

/** Whether a word needs no expansion but of plain variables. @param {string} word */
function isPlain(word) {
  const live = word.replace(/'[^']*'|"((?:\\.|[^"\\])*)"|\\./g, (_, quoted = '') => quoted.replace(/\\.|[*?[~#]/g, ''));
  return !/[`$*?[]|^[~#]/.test(live.replace(VARIABLE, ''));
}

class Reader {
  failed = false;

  /** @param {string[]} tokens */
  constructor(tokens) {
    this.tokens = tokens;
  }

  /** @param {string[]} wanted */
  take(...wanted) {
    return wanted.includes(this.tokens[0]) ? this.tokens.shift() : undefined;
  }

  /** @returns {Step[]} */
  list() {
    const steps = [];
    while (!this.failed && this.tokens.length > 0 && this.tokens[0] !== ')') {
      if (this.take('\n')) continue;
      /** @type {Pipeline[]} */
      const pipelines = [{ stages: this.stages() }];
      for (let condition; (condition = this.take('&&', '||')); ) pipelines.push({ condition, stages: this.stages() });
      steps.push({ pipelines, background: this.take(';', '&') === '&' });
    }
    return steps;
  }

  stages() {
    const stages = [this.stage()];
    while (this.take('|')) stages.push(this.stage());
    return stages;
  }

  stage() {
    /** @type {Stage} */
    const stage = { words: [], redirections: [] };
    if (this.take('(')) {
      stage.list = this.list();
      this.failed ||= !this.take(')');
    }
    while (this.tokens.length > 0 && !OPERATOR.test(this.tokens[0])) {
      const token = this.word();
      const [, fd, operator] = REDIRECTION.exec(token) ?? [];
      if (operator) stage.redirections.push({ fd: Number(fd || (operator === '<' ? 0 : 1)), operator, target: this.word() });
      else stage.words.push(token);
    }
    this.failed ||= KEYWORDS.test(stage.words[0]) || Boolean(stage.list) === stage.words.length > 0;
    this.failed ||= stage.redirections.some(({ fd, operator, target }) => fd > 2 || (operator === '>&' && !/^[12]$/.test(target)));
    return stage;
  }

  word() {
    const word = this.tokens.shift() ?? '';
    this.failed ||= word === '' || !isPlain(word);
    return word;
  }
}

/**
 * @param {string} line
 * @returns {Step[] | undefined} Undefined if the line needs more of the shell than is simulated.
 */
function parse(line) {
  const matches = [...line.matchAll(TOKEN)];
  const reader = new Reader(matches.map((match) => match[1]));
  const steps = reader.list();
  const whole = matches.map((match) => match[0]).join('').trim() === line.trim();
  return whole && !reader.failed && reader.tokens.length === 0 ? steps : undefined;
}

/**
 * Takes off the quotes and fills in the variables.
 * @param {string} word
 * @param {(name: string) => string} valueOf
 */
function expand(word, valueOf) {
  /** @param {string} text */
  const fill = (text) => text.replace(VARIABLE, (_, braced, bare) => valueOf(braced ?? bare));
  return word.replace(/'([^']*)'|"((?:\\.|[^"\\])*)"|\\(.)|[^'"\\]+/g, (bare, single, double, escaped) => {
    if (double === undefined) return single ?? escaped ?? fill(bare);
    return double.replace(/\\([$`"\\])|\\|[^\\]+/g, (/** @type {string} */ text, /** @type {string} */ kept) => kept ?? fill(text));
  });
}

module.exports = { expand, parse };
