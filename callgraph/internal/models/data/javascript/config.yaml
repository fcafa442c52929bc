language: javascript
library: node-config, whose settings come from the operator's files, environment and command line
reference: https://github.com/node-config/node-config/wiki/Common-Usage

functions:
  - {name: config.get, params: [name], returns: 'cond(known(name), operator("configuration", name), unknown("a setting with a computed name", name))'}
  - {name: config.has, returns: maybe()}
