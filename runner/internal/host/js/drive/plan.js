// The plan of this run, as evidence.Plan describes it. It is filled in before any other part loads.

/**
 * @typedef {object} Entry
 * @property {string} File
 * @property {Entry | null} Maker
 * @property {string[] | null} Export
 * @property {string} Method
 * @property {boolean} New
 * @property {string[] | null} Params
 * @property {(string[] | null)[] | null} Reads
 */

/**
 * @typedef {object} Hints
 * @property {string[]} Paths
 * @property {string[]} Methods
 * @property {string[]} Fields
 * @property {string[]} Words
 * @property {string[]} Headers
 * @property {string[]} Options
 * @property {{ Name: string, Text: string }[]} Wants
 */

/**
 * @typedef {object} Plan
 * @property {number[] | null} Bursts
 * @property {boolean} Signals
 * @property {string} Signal
 * @property {boolean} Failure
 * @property {boolean} Bystander
 * @property {boolean} Outlive
 * @property {boolean} Reject
 * @property {boolean} Slow
 * @property {boolean} Again
 * @property {boolean} Impatient
 * @property {'' | 'noisy' | 'failing' | 'chatty' | 'daemon'} Command
 * @property {Entry | null} Entry
 * @property {string[]} Files
 * @property {string[]} Roles
 * @property {{ Holds: boolean, IsCase: boolean }[]} Tests
 * @property {Hints} Hints
 * @property {number} Furnish
 */

module.exports = /** @type {Plan} */ ({});
