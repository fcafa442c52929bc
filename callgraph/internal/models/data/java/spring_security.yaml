language: java
library: the filter chains of Spring Security. The first chain that takes a request decides, by its first rule that matches
reference: https://docs.spring.io/spring-security/reference/servlet/authorization/authorize-http-requests.html

aliases:
  org.springframework.security.config.annotation.web.builders.HttpSecurity: security.Chain
  org.springframework.security.config.annotation.web.configuration.WebSecurityConfigurerAdapter: security.Adapter
  org.springframework.security.web.util.matcher.AntPathRequestMatcher: security.Matcher

types:
  # A chain is its own builder, registry of rules and configurer of each feature.
  - {name: [security.Chain, security.Adapter, security.Matcher]}

startup: |
  chains, ignoring := list(), object("security.Ignoring", "matchers", list())
  for _, definition := range bean_registry().all {
    bean, made := definition.instance, definition.method && web_type_name(at(definition.method.info.results, 0, nil))
    if made == "WebSecurityCustomizer" { security_configure(bean, ignoring) }
    chain := cond(made == "SecurityFilterChain" || made == "SecurityWebFilterChain", bean, nil)
    if definition.about != nil && is(definition.about.class, "security.Adapter") { chain = security_adapt(bean, definition.about, ignoring) }
    if chain == nil { continue }
    if kind(chain) != "object" { chain = object("security.Chain", "unread", true) }
    chain.conditional, chain.order = definition.conditional, web_value(web_mark(definition.marks, "Order"), "value")
    place := len(chains)
    for place > 0 && security_precedes(chain, chains[place-1]) { place = place - 1 }
    insert(chains, place, chain)
  }
  if chains || web_build_mentions(`starter-security|spring-security-(web|config)|resource-server|shiro-(web|spring)`) { state.security_chains, state.security_ignoring = chains, ignoring }

functions:
  - {name: [security.Chain.build, security.Chain.and], returns: self}
  - name: security.Chain.*
    params: ["*args"]
    do: escape(args)
    returns: self
  - {name: security.Chain.@escape, do: self.unread = true}
  - name: [security.Chain.authorizeHttpRequests, security.Chain.authorizeRequests]
    params: [customizer]
    do: |
      if self.rules == nil { self.rules = list() }
      if customizer != nil { security_configure(customizer, self) }
      return self
  - {name: security.Chain.anyRequest, returns: 'security_rule(self, list("/**"))'}
  - name: [security.Chain.requestMatchers, security.Chain.antMatchers]
    params: ["*args"]
    do: |
      if !args || kind(args[0]) == "function" { self.unread = true; return self }
      return security_rule(self, args)
  # These match more paths than they spell, or in another syntax.
  - {name: [security.Chain.mvcMatchers, security.Chain.regexMatchers], returns: 'security_rule(self, list(unknown("a request matcher")))'}
  - {name: security.Chain.dispatcherTypeMatchers, params: ["*types"], returns: 'security_rule(self, cond(contains(types, lib("jakarta.servlet.DispatcherType.REQUEST")), list("/**"), list()))'}
  - {name: [security.Chain.securityMatcher, security.Chain.antMatcher], params: ["*args"], do: self.matchers = security_matchers(args), returns: self}
  - name: [security.Chain.securityMatchers, security.Chain.requestMatcher, security.Chain.mvcMatcher, security.Chain.regexMatcher]
    do: self.unread = true
    returns: self
  - {name: [security.Matcher], params: [pattern, method], do: 'self.pattern, self.method = pattern, method'}
  - {name: security.Matcher.antMatcher, params: ["*args"], returns: 'security_matchers(args)[0]'}

  - {name: [security.Rule.permitAll, security.Rule.anonymous], returns: 'security_demand(self, "anyone")'}
  - {name: security.Rule.denyAll, returns: 'security_demand(self, "nobody")'}
  - {name: [security.Rule.authenticated, security.Rule.fullyAuthenticated, security.Rule.rememberMe], returns: 'security_demand(self, "user")'}
  - name: [security.Rule.hasRole, security.Rule.hasAuthority, security.Rule.hasAnyRole, security.Rule.hasAnyAuthority]
    params: ["*roles"]
    returns: security_demand(self, security_roles(web_flat(roles)))
  - {name: security.Rule.access, params: [manager], do: escape(manager), returns: 'security_demand(self, security_expression(manager))'}
  - {name: security.Rule.*, params: ["*args"], do: 'escape(args, self.chain)', returns: self.chain}

  - {name: [security.Ignoring.ignoring, security.Ignoring.and, security.Ignoring.debug], returns: self}
  - name: [security.Ignoring.requestMatchers, security.Ignoring.antMatchers]
    params: ["*args"]
    do: for _, matcher := range security_matchers(args) { push(self.matchers, matcher) }
    returns: self
  - {name: [security.Ignoring.*, security.Ignoring.@escape], params: ["*args"], do: 'escape(args); self.unread = true', returns: self}

helpers:
  - name: security_configure
    params: [customizer, target]
    do: if kind(customizer) == "function" { customizer(target) } else { escape(customizer); target.unread = true }
  - name: security_adapt
    params: [bean, about, ignoring]
    do: |
      chain, configured := object("security.Chain"), false
      for _, method := range about.methods {
        if method.info.name != "configure" || len(method.info.params) != 1 { continue }
        switch web_type_name(method.info.params[0].type_) {
        case "HttpSecurity", "Chain": survive(func() { bind(method.f, bean)(chain); configured = true })
        case "WebSecurity": survive(func() { bind(method.f, bean)(ignoring) })
        }
      }
      chain.unread = chain.unread || !configured
      return chain
  - {name: security_precedes, params: [a, b], returns: 'kind(a.order) == "int" && (b.order == nil || kind(b.order) == "int" && a.order < b.order)'}
  - name: security_rule
    params: [chain, args]
    do: |
      rule := object("security.Rule", "chain", chain, "matchers", security_matchers(args), "demand", "unknown")
      if chain.rules == nil { chain.unread = true } else { push(chain.rules, rule) }
      return rule
  - {name: security_demand, params: [rule, demand], do: rule.demand = demand, returns: rule.chain}
  - name: security_matchers
    params: [args]
    do: |
      method, matchers := nil, list()
      if kind(at(args, 0, nil)) == "library" { method, args = web_constant(args[0]), args[1:] || list("/**") }
      for _, pattern := range web_flat(args) {
        push(matchers, cond(kind(pattern) == "object" && is(pattern, "security.Matcher"), pattern, object("security.Matcher", "pattern", pattern, "method", method)))
      }
      return matchers

  # A demand is a level of the event "requires", and then its roles, as words of one text.
  - name: security_roles
    params: [roles]
    returns: cond(known(join(roles, " ")), concat(cond(len(roles) == 1, "role ", "any_role "), join(roles, " ")), "unknown")
  - name: security_expression
    params: [expression]
    do: |
      if kind(expression) != "text" || !known(expression) { return "unknown" }
      if matches(expression, `has(Any)?(Role|Authority)\(\s*'[^' ]+'(\s*,\s*'[^' ]+')*\s*\)`, "re2", "full") {
        return security_roles(split(regex_replace(expression, `^\w+\(|[\s')]`, "re2", ""), ","))
      }
      return at(dict("isAuthenticated", "user", "isFullyAuthenticated", "user", "permitAll", "anyone", "denyAll", "nobody"), trim_suffix(expression, "()"), "unknown")
  - name: security_report
    params: [demand]
    do: |
      certain := constants(demand)
      event("requires", split(cond(len(certain) == 1, certain[0], "unknown"), " ")...)
  # security_admit reports what the chains ask of the requests to a route.
  - name: security_admit
    params: [path]
    do: |
      chains, ignoring := state.security_chains, state.security_ignoring
      if chains == nil { return }
      ignored := security_match(ignoring.matchers, path)
      if ignored == "all" { return security_report("anyone") }
      if ignored == "some" || ignoring.unread || !chains { return security_report("unknown") }
      demand := nil
      for i, chain := range chains {
        taken := cond(chain.matchers == nil, "all", security_match(chain.matchers, path))
        if taken == "none" && !chain.unread { continue }
        demand = security_agreed(demand, security_first_rule(chain, path))
        last := i == len(chains)-1
        if taken == "all" && !chain.conditional && (last || security_precedes(chain, chains[i+1])) { return security_report(demand) }
        if taken == "all" && !chain.conditional { local.security_taken = true }
      }
      security_report(cond(local.security_taken, demand, security_agreed(demand, "anyone")))
  - name: security_first_rule
    params: [chain, path]
    do: |
      if chain.unread { return "unknown" }
      if chain.rules == nil { return "anyone" }
      demand := nil
      for _, rule := range chain.rules {
        matched := security_match(rule.matchers, path)
        if matched != "none" { demand = security_agreed(demand, rule.demand) }
        if matched == "all" { return demand }
      }
      // Version 6 refuses what no rule matches; earlier ones let it through.
      return "unknown"
  - {name: security_agreed, params: [a, b], returns: 'cond(a == nil || a == b, b, "unknown")'}
  # security_match tells whether matchers take "all", "some" or "none" of a route's requests.
  - name: security_match
    params: [matchers, path]
    do: |
      found := "none"
      for _, matcher := range matchers {
        matched := security_match_path(matcher.pattern, path)
        if matched == "none" { continue }
        if matcher.method != nil {
          verbs := local.endpoint && local.endpoint.verbs
          if verbs && known(matcher.method) && !contains(verbs, matcher.method) { continue }
          if !verbs || len(verbs) > 1 || !known(matcher.method) { matched = "some" }
        }
        if matched == "all" { return matched }
        found = matched
      }
      return found
  - name: security_match_path
    params: [pattern, path]
    do: |
      if kind(pattern) != "text" || !known(pattern) || includes(path, "{unknown}") { return "some" }
      stem, fixed := regex_replace(pattern, `/?[*{?].*`, "re2", ""), regex_replace(path, `/?[*{].*`, "re2", "")
      if !has_prefix(fixed, stem) && !has_prefix(stem, fixed) { return "none" }
      wanted, given, matched := split(pattern, "/"), split(path, "/"), "all"
      for i, part := range wanted {
        if part == "**" { return cond(i == len(wanted)-1, matched, "some") }
        if i == len(given) { return "none" }
        if includes(given[i], "*") { return "some" }
        if part == given[i] && !includes(part, "{") || matches(part, `\*|\{\w+\}`, "re2", "full") { continue }
        if !includes_any(part, "*{?") && !includes(given[i], "{") { return "none" }
        if has_prefix(part, "{*") { return "some" }
        matched = "some"
      }
      return cond(len(wanted) == len(given), matched, "none")
