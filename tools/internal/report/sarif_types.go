package report

import "assay/schemas"

// These types are the part of SARIF 2.1.0 that assay writes.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver sarifDriver `json:"driver"`
		} `json:"tool"`
		Invocations []sarifInvocation `json:"invocations"`
		Results     []sarifResult     `json:"results"`
	}
	sarifDriver struct {
		Name    string      `json:"name"`
		Version string      `json:"version,omitempty"`
		Rules   []sarifRule `json:"rules"`
	}
	sarifRule struct {
		ID       string       `json:"id"`
		Name     string       `json:"name"`
		Short    sarifMessage `json:"shortDescription"`
		Full     sarifMessage `json:"fullDescription"`
		Help     sarifMessage `json:"help"`
		Defaults struct {
			Level string `json:"level"`
		} `json:"defaultConfiguration"`
		Properties struct {
			Tags  []string `json:"tags"`
			Score string   `json:"security-severity,omitempty"`
		} `json:"properties"`
	}
	sarifInvocation struct {
		Successful bool          `json:"executionSuccessful"`
		Notices    []sarifNotice `json:"toolExecutionNotifications,omitempty"`
	}
	sarifNotice struct {
		Level   string       `json:"level"`
		Message sarifMessage `json:"message"`
	}
	sarifResult struct {
		RuleID       string          `json:"ruleId"`
		RuleIndex    int             `json:"ruleIndex"`
		Level        string          `json:"level"`
		Message      sarifMessage    `json:"message"`
		Locations    []sarifLocation `json:"locations"`
		Fingerprints struct {
			Primary string `json:"primaryLocationLineHash"`
		} `json:"partialFingerprints"`
		CodeFlows     []sarifCodeFlow    `json:"codeFlows,omitempty"`
		Related       []sarifLocation    `json:"relatedLocations,omitempty"`
		Suppressions  []sarifSuppression `json:"suppressions,omitzero"`
		BaselineState string             `json:"baselineState,omitempty"`
		Properties    sarifVerdict       `json:"properties"`
	}
	// sarifVerdict has the names of the JSON format.
	sarifVerdict struct {
		ID       string            `json:"id"`
		Verdict  schemas.Verdict   `json:"verdict"`
		Status   schemas.Status    `json:"status"`
		Basis    schemas.Basis     `json:"basis,omitempty"`
		Rule     string            `json:"rule,omitempty"`
		Decision *schemas.Decision `json:"decision,omitempty"`
	}
	sarifSuppression struct {
		Kind          string `json:"kind"`
		Status        string `json:"status"`
		Justification string `json:"justification"`
	}
	sarifCodeFlow struct {
		Message sarifMessage      `json:"message,omitzero"`
		Threads []sarifThreadFlow `json:"threadFlows"`
	}
	sarifThreadFlow struct {
		Steps []sarifStep `json:"locations"`
	}
	sarifStep struct {
		Location sarifLocation `json:"location"`
	}
	sarifLocation struct {
		ID       int `json:"id,omitempty"`
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region struct {
				Line int `json:"startLine"`
			} `json:"region"`
		} `json:"physicalLocation"`
		Message sarifMessage `json:"message,omitzero"`
	}
	sarifMessage struct {
		Text string `json:"text"`
	}
)
