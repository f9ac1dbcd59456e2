- id: looplint
  name: looplint
  description: Find event loop hazards in Node.js code and confirm them by running it.
  entry: looplint check --allow-empty
  language: golang
  types_or: [javascript, jsx, ts, tsx]
  # One process reads the project once and already uses every core.
  require_serial: true
