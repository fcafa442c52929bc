language: javascript
library: the versions of dependencies
reference: https://semver.org/

helpers:
  # A range counts as its lowest version. The answer is nil if the manifests give none.
  - name: js_older_than
    params: [dependency, release]
    do: |
      declared := version(dependency) || ""
      if !matches(declared, `^\D*\d`, "re2", "search") { return nil }
      numbers := split(concat(regex_group(declared, `(\d+(\.\d+)*)`, "re2", "search", 1), ".0.0"), ".")
      for i, number := range split(release, ".") {
        if to_int(numbers[i]) != to_int(number) { return to_int(numbers[i]) < to_int(number) }
      }
      return false
