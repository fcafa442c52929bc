language: javascript
library: minimist, mri, yargs-parser and args-parser
reference: https://github.com/minimistjs/minimist

functions:
  # The options are members of what was parsed, or else the defaults that the settings give.
  - name: [minimist, mri, yargs-parser, args-parser]
    params: [words, settings]
    returns: reshape(contents(list(words, settings)))
