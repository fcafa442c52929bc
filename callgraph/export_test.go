package callgraph

// Languages lets the tests outside the package lower a file.
var Languages = languages
