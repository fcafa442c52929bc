language: java
library: dependency injection in Spring and Jakarta CDI
reference: https://docs.spring.io/spring-framework/reference/core/beans.html

aliases:
  org.springframework.context.ConfigurableApplicationContext: org.springframework.context.ApplicationContext
  org.springframework.web.context.WebApplicationContext: org.springframework.context.ApplicationContext
  org.springframework.beans.factory.BeanFactory: org.springframework.context.ApplicationContext

startup: |
  for _, definition := range bean_registry().all {
    bean_schedule(definition)
    bean_instance(definition)
  }

functions:
  - {name: org.springframework.boot.SpringApplication.run, do: 'return object("org.springframework.context.ApplicationContext")'}
  - {name: org.springframework.context.ApplicationContext.getEnvironment, returns: object("org.springframework.core.env.Environment")}
  - name: org.springframework.context.ApplicationContext.getBean
    params: [first, second]
    do: |
      for _, wanted := range list(first, second) {
        if one_of(kind(wanted), "class", "library") { return java_bean(wanted) }
      }
      for _, definition := range bean_registry().all {
        if definition.name == first { return bean_instance(definition) }
      }
      return unknown("a bean that is defined elsewhere", first)
  - name: [org.springframework.core.env.Environment.getProperty, org.springframework.core.env.Environment.getRequiredProperty]
    params: [key]
    returns: cond(known(key), operator("configuration", key), unknown("a property with a computed name", key))

helpers:
  - name: java_bean
    params: [wanted]
    returns: cond(one_of(kind(wanted), "class", "library"), bean_of(wanted, nil), bean_for(wanted, dict()))

  # bean_registry has a definition for each component and each @Bean method, also listed by their types.
  - name: bean_registry
    do: |
      if web_is_current(state.bean_registry) { return state.bean_registry }
      registry := object("bean.Registry", "whole", loaded(), "all", list(), "kinds", dict())
      state.bean_registry = registry
      roots := bean_scan_roots()
      for _, about := range web_index().classes {
        if !about.concrete || !bean_is_component(about.marks) || !bean_is_scanned(about, roots) { continue }
        owner := bean_definition(about)
        bean_register(owner, about.ancestry)
        for _, method := range about.methods {
          if !has(method.marks, "Bean") { continue }
          made := object("bean.Definition", "owner", owner, "method", method, "marks", method.marks)
          made.name, made.conditional = web_value(method.marks["Bean"], "value", "name") || method.info.name, owner.conditional || web_is_conditional(method.marks)
          result := at(method.info.results, 0, nil)
          class := result && result.class
          made.about = web_about(class)
          bean_register(made, cond(web_about(class) != nil, web_about(class).ancestry, list(class)))
        }
      }
      return registry
  - name: bean_register
    params: [definition, types]
    do: |
      push(state.bean_registry.all, definition)
      for _, class := range types {
        if one_of(kind(class), "class", "library") { web_file_under(state.bean_registry.kinds, web_key(class), definition) }
      }
  - name: bean_definition
    params: [about]
    do: |
      if about.definition != nil { return about.definition }
      simple := after_last(about.info.name, ".")
      name := concat(lower(simple[:1]), simple[1:])
      for _, mark := range list("Component", "Service", "Repository", "Named", "Qualifier") { name = web_value(web_mark(about.marks, mark), "value") || name }
      about.definition = object("bean.Definition", "about", about, "marks", about.marks, "name", name, "conditional", web_is_conditional(about.marks))
      return about.definition
  - name: bean_is_component
    params: [marks]
    do: |
      for _, mark := range keys(marks) {
        if matches(mark, `(Rest)?Controller(Advice)?|Component|Service|Repository|(Auto)?Configuration|ConfigurationProperties|SpringBootApplication|Named|Singleton|\w+Scoped`, "re2", "full") { return true }
      }
      return false
  # Spring Boot scans the packages under an application's own. Anything that may widen the scan leaves no roots, which means all.
  - name: bean_scan_roots
    do: |
      roots := list()
      if web_marked("ComponentScan") || web_marked("ComponentScans") || web_marked("Import") || web_marked("ImportResource") { return roots }
      if project_files("spring.factories") || project_files("*.imports") || project_files("web.xml") { return roots }
      for _, about := range web_marked("SpringBootApplication") {
        if web_values(about.marks["SpringBootApplication"], "scanBasePackages", "scanBasePackageClasses") { return list() }
        push(roots, about.info.module)
      }
      return roots
  - name: bean_is_scanned
    params: [about, roots]
    do: |
      for _, root := range roots {
        if root == "" || has_prefix(concat(about.info.module, "."), concat(root, ".")) { return true }
      }
      return len(roots) == 0

  - name: bean_instance
    params: [definition]
    do: |
      if !definition.started {
        definition.started = true
        survive(func() {
          definition.instance = cond(definition.method == nil, bean_construct(definition.about), bean_invoke(bean_instance(definition.owner), definition.method))
        })
        about := web_about(class_of(definition.instance))
        if about != nil { bean_wire(definition.instance, about) }
        if has(definition.marks, "ConfigurationProperties") { bean_configure(definition, about) }
      }
      return cond(kind(definition.instance) == "nil", unknown("a bean that could not be made"), definition.instance)
  # A setter may keep its setting in a static field.
  - name: bean_configure
    params: [definition, about]
    do: |
      fill(definition.instance, operator("configuration", definition.name))
      if about == nil { return }
      for _, method := range about.methods {
        name := method.info.name
        if !has_prefix(name, "set") || len(method.info.params) != 1 { continue }
        setting := coerce(method.info.params[0].type_, operator("configuration", concat(definition.name, ".", lower(name[3:4]), name[4:])))
        survive(func() { briefly(get(definition.instance, name), setting) })
      }
  - name: bean_construct
    params: [about]
    do: |
      chosen := nil
      for _, method := range about.methods {
        if method.info.name != "<init>" { continue }
        if has(method.marks, "Autowired") || has(method.marks, "Inject") { return construct(about.class, bean_arguments(method)...) }
        if chosen == nil || len(method.info.params) == 0 { chosen = method }
      }
      if chosen == nil { return construct(about.class) }
      return construct(about.class, bean_arguments(chosen)...)
  - name: bean_arguments
    params: [method]
    do: |
      args := list()
      for _, param := range method.info.params { push(args, bean_for(param.type_, web_marks(param))) }
      return args
  - {name: bean_invoke, params: [bean, method], do: 'return briefly(bind(method.f, bean), bean_arguments(method)...)'}
  - name: bean_wire
    params: [bean, about]
    do: |
      lineage := web_lineage(about)
      for _, owner := range lineage {
        for _, field := range owner.info.fields {
          if !field.annotations { continue }
          marks := web_marks(field)
          if bean_is_injected(marks) { assign(bean, bean_slot(lineage, owner, field.name), bean_for(field.type_, marks)) }
        }
      }
      for _, owner := range lineage {
        for _, method := range owner.methods {
          if method.info.name == "<init>" || !bean_is_injected(method.marks) { continue }
          if has(method.marks, "Value") && method.info.params {
            bind(method.f, bean)(bean_for(method.info.params[0].type_, method.marks))
          } else {
            survive(func() { bean_invoke(bean, method) })
          }
        }
      }
      for _, owner := range lineage {
        for _, method := range owner.methods {
          if has(method.marks, "PostConstruct") || method.info.name == "afterPropertiesSet" { survive(func() { briefly(bind(method.f, bean)) }) }
        }
      }
  # A field that a subclass hides goes by its class's name too.
  - name: bean_slot
    params: [lineage, owner, name]
    do: |
      for _, nearer := range lineage {
        if nearer == owner { return name }
        for _, field := range nearer.info.fields {
          if field.name == name { return concat(owner.info.name, ".", name) }
        }
      }
  - name: bean_is_injected
    params: [marks]
    do: |
      for _, mark := range keys(marks) {
        if matches(after_last(mark, "."), `Autowired|Inject|Resource|Value|Context|EJB|Persistence(Context|Unit)|(Dubbo)?Reference`, "re2", "full") { return true }
      }
      return false
  # bean_for is what a field or parameter of a declared type is given.
  - name: bean_for
    params: [type, marks]
    do: |
      if has(marks, "Value") { return bean_setting(type_, web_value(marks["Value"], "value")) }
      if type_ == nil { return unknown("a bean of no declared type") }
      if one_of(type_.kind, "text", "int", "float", "bool") { return coerce(type_, operator("configuration")) }
      name, inner := web_type_name(type_), at(type_.args, len(type_.args)-1, nil)
      if inner != nil && (type_.kind == "list" || one_of(name, "List", "Set", "Collection")) {
        beans := list()
        for _, definition := range bean_candidates(inner.class) { push(beans, bean_instance(definition)) }
        return beans || many(unknown("beans that are defined elsewhere"))
      }
      if inner != nil && (type_.kind == "map" || name == "Map") {
        beans := dict()
        for _, definition := range bean_candidates(inner.class) { put(beans, definition.name, bean_instance(definition)) }
        return beans || unknown("beans that are defined elsewhere")
      }
      if inner != nil && name == "Optional" { return lib("java.util.Optional.ofNullable")(bean_for(inner, marks)) }
      if inner != nil && one_of(name, "Provider", "ObjectProvider", "ObjectFactory", "Instance") { return func() { return bean_for(inner, marks) } }
      return bean_of(type_.class, web_value(web_mark(marks, "Qualifier") || web_mark(marks, "Named") || web_mark(marks, "Resource"), "value", "name"))
  - name: bean_setting
    params: [type, expression]
    do: |
      if !known(expression) || includes(expression, "#{") { return coerce(type_, unknown("a Spring expression")) }
      if !includes(expression, "${") && type_.kind == "text" { return expression }
      return coerce(type_, operator("configuration", before(before(after(expression, "${"), "}"), ":")))
  # A class that is no component may be declared a bean in XML, or be found by CDI.
  - name: bean_candidates
    params: [class]
    do: |
      found := at(bean_registry().kinds, web_key(class), list())
      if found || kind(class) != "class" { return found }
      for _, about := range web_subclasses(class) { push(found, bean_definition(about)) }
      return found
  - name: bean_of
    params: [class, name]
    do: |
      candidates := bean_candidates(class)
      for _, definition := range candidates {
        if !definition.conditional && cond(name == nil, has(definition.marks, "Primary"), definition.name == name) { return bean_instance(definition) }
      }
      bean := nil
      for i, definition := range candidates {
        bean = cond(i == 0, bean_instance(definition), oneof(bean, bean_instance(definition)))
      }
      if candidates { return bean }
      if kind(class) == "library" { return object(describe(class).name) }
      return kind(class) == "class" && java_proxy(class) || unknown("a bean that is defined elsewhere")

  - name: bean_schedule
    params: [definition]
    do: |
      if definition.about == nil { return }
      for _, method := range definition.about.methods {
        if has(method.marks, "Scheduled") { bean_serve_job(definition, method) }
      }
  - name: bean_serve_job
    params: [definition, method]
    do: |
      serve(func() {
        route("*", "", method.f)
        protect("request", "Spring's task error handler", func() { reactor_value(bind(method.f, bean_instance(definition))()) })
      }, "job")
