language: javascript
library: the component files of Vue, Svelte and Astro
reference: https://vuejs.org/api/sfc-spec.html

# Their code is not read, so it may do anything with the modules that it imports.
startup: |
  imported := dict()
  for _, glob := range list("*.vue", "*.svelte", "*.astro") {
    for _, file := range project_files(glob) {
      for _, unit := range component_imports(file) { if kind(unit) == "module" { put(imported, describe(unit).file, unit) } }
    }
  }
  for _, unit := range imported {
    for _, name := range keys(unit) { escape(get(unit, name, nil)) }
    escape(js_exports(unit))
  }

helpers:
  - name: component_imports
    params: [file]
    do: |
      units := list()
      for _, keyword := range list("import", "require(") {
        for _, rest := range split(project_text(file) || "", keyword)[1:] {
          path := regex_group(slice(rest, 0, 4000), `(?:^[\s(]*|^[^;"']*?\bfrom\s*)["']([^"'\n]+)`, "re2", "prefix", 1)
          if !known(path) || !path { continue }
          if has_prefix(path, ".") { path = concat("./", path_join(path_dir(file), path)) }
          push(units, module(regex_replace(path, `^\$lib\b`, "re2", "./src/lib")))
        }
      }
      return units
