language: javascript
library: the migrations and seeds of Knex, Sequelize and their like
reference: https://knexjs.org/guide/migrations.html

# A tool finds these files by their folder, and calls them with a connection.
startup: |
  for _, unit := range modules() {
    if matches(describe(unit).file, `(?i)(migrations?|seed(er)?s?)/[^/]+$`, "re2", "search") {
      for _, name := range list("up", "down", "seed") { lend(get(unit, name, nil)) }
    }
  }
