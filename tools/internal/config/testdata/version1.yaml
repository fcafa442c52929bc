version: 1
data_sensitivity: pii
risk_tolerance: medium
secret_storage: ["safe://"]
operator: untrusted
severity_rules:
  - {class: xss, path: "admin/**", severity: high, reason: staff sessions}
  - {cwe: CWE-117, rule: G706, severity: info}
scope:
  include: [src]
  exclude: ["**/demo"]
  exclude_classes: [cookie_flags]
stack: [Go]
infra: [Kubernetes]
compliance: [GDPR]
