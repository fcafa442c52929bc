package baseline

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"assay/schemas"
	"assay/tools/internal/intake"
)

const remedy = "write one with `assay triage --format json`"

// Read reads what `assay triage --format json` wrote, in this version or any
// before it. Fields that it does not know are ignored.
func Read(name string, content []byte) (*Baseline, error) {
	stored, err := decode(content)
	if err != nil {
		return nil, fmt.Errorf("the baseline %s %w", name, err)
	}
	return &Baseline{stored.Revision, stored.Findings}, nil
}

// decode's errors go on from the file's name.
func decode(content []byte) (*schemas.Triage, error) {
	text, err := intake.Decode(content)
	if err != nil {
		return nil, fmt.Errorf("is %w", err)
	}
	text = bytes.TrimSpace(text)
	// The version is read first, since nothing else is known of a newer format.
	var head struct {
		SchemaVersion int             `json:"schema_version"`
		Summary       json.RawMessage `json:"summary"`
		Findings      json.RawMessage `json:"findings"`
	}
	err = json.Unmarshal(text, &head)
	syntax, malformed := errors.AsType[*json.SyntaxError](err)
	wrong, mistyped := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case len(text) == 0:
		return nil, errors.New("is empty: " + remedy)
	case malformed && text[0] == '{':
		return nil, fmt.Errorf("is damaged: line %d: %w", 1+bytes.Count(text[:syntax.Offset], []byte("\n")), err)
	case mistyped && wrong.Field != "":
		return nil, wrongType(wrong)
	case head.SchemaVersion > schemas.SchemaVersion:
		return nil, fmt.Errorf("has schema_version %d, and this assay reads up to %d: upgrade assay", head.SchemaVersion, schemas.SchemaVersion)
	case head.SchemaVersion < 1 || head.Summary == nil || head.Findings == nil:
		return nil, errors.New("is not a result of assay: " + remedy)
	}
	var stored schemas.Triage
	if err := json.Unmarshal(text, &stored); err != nil {
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return nil, wrongType(wrong)
		}
		return nil, fmt.Errorf("is damaged: %w", err)
	}
	return &stored, check(&stored)
}

func wrongType(wrong *json.UnmarshalTypeError) error {
	return fmt.Errorf("is damaged: %s cannot be a JSON %s", wrong.Field, wrong.Value)
}

func check(stored *schemas.Triage) error {
	switch held, total := len(stored.Findings), stored.Summary.Total; {
	case held < total:
		return fmt.Errorf("holds %d of its %d results, like a paged or filtered reply of `assay call triage`: %s", held, total, remedy)
	case held > total:
		return fmt.Errorf("is damaged: it holds %d results, and its summary counts %d", held, total)
	}
	for i, result := range stored.Findings {
		switch {
		case result.Status == "" || result.Status.Verdict() != result.Verdict:
			return fmt.Errorf("is damaged: findings[%d] has the verdict %q with the status %q", i, result.Verdict, result.Status)
		case result.Severity.Rank() < 0 && (result.Severity != "" || result.Verdict == schemas.TruePositive):
			return fmt.Errorf("is damaged: findings[%d] has the severity %q", i, result.Severity)
		}
	}
	return nil
}
