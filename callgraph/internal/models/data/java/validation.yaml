language: java
library: Jakarta Bean Validation
reference: https://jakarta.ee/specifications/bean-validation/3.0/apidocs/

helpers:
  # Naming groups turns off the constraints that name none.
  - {name: valid_by_default, params: [validated], returns: '!web_values(validated, "value")'}
  - name: valid_object
    params: [bean, "depth=0"]
    do: |
      if kind(bean) != "object" || depth > 2 || web_about(class_of(bean)) == nil { return true }
      for _, owner := range web_lineage(web_about(class_of(bean))) {
        for _, field := range owner.info.fields {
          if !field.annotations { continue }
          marks, value := web_marks(field), get(bean, field.name, nil)
          // A record's accessor has its field's name.
          if kind(value) == "function" { value = value() }
          if !valid_value(value, marks, true) || has(marks, "Valid") && !valid_object(value, depth+1) { return false }
        }
      }
      return true
  # Constraints do nothing without a provider. Where the build names none, the server may still have one.
  - name: valid_value
    params: [value, marks, applied]
    do: |
      if !applied { return true }
      for _, mark := range keys(marks) {
        if has_prefix(mark, "project.") && has(marks[mark], "groups") { return check(value) }
      }
      for _, mark := range keys(marks) {
        if !one_of(mark, "Pattern", "Size", "Min", "Max", "Positive", "PositiveOrZero", "NotNull", "NotEmpty", "NotBlank", "Email", "Constraint") { continue }
        if !web_build_mentions(`starter-validation|hibernate-validator|bean-validation|bval`) {
          if web_build_mentions(`spring-boot`) && !has_prefix(version("spring-boot-starter-parent") || "", "2.") { return true }
          return check(value)
        }
        // From Spring Boot 3, annotations of the old API compile but are not read.
        if web_build_mentions(`javax\.validation`) && matches(version("spring-boot-starter-parent") || "", `[3-9]\.`, "re2", "prefix") { return check(value) }
        if has(marks[mark], "groups") { return check(value) }
        if !valid_under(value, mark, marks[mark]) { return false }
      }
      return true
  - name: valid_under
    params: [value, mark, elements]
    do: |
      if mark == "Constraint" {
        for _, class := range web_values(elements, "validatedBy") {
          about := web_about(class)
          if about == nil || web_method_named(about, "initialize") != nil { return check(value) }
          if !bean_instance(bean_definition(about)).isValid(value, unknown("a validation context")) { return false }
        }
        return true
      }
      if value == nil { return !has_prefix(mark, "Not") }
      switch mark {
      case "Pattern":
        if has(elements, "flags") { return check(value) }
        return matches(value, elements["regexp"], "java", "full")
      case "Size":
        return len(value) >= at(elements, "min", 0) && (!has(elements, "max") || len(value) <= elements["max"])
      case "Min":
        return kind(value) == "text" || value >= elements["value"]
      case "Max":
        return kind(value) == "text" || value <= elements["value"]
      case "Positive":
        return value > 0
      case "PositiveOrZero":
        return value >= 0
      case "NotEmpty", "NotBlank":
        return len(value) > 0
      case "Email":
        return value == "" || includes(value, "@")
      }
      return true
