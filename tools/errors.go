package tools

import (
	"encoding/json"
	"fmt"

	"assay/tools/internal/intake"
	"assay/tools/internal/mask"
)

// maskedError hides the secrets in an error that quotes code, as near matches do.
type maskedError struct{ error }

func (e maskedError) Error() string { return mask.Line(e.error.Error()) }
func (e maskedError) Unwrap() error { return e.error }

// internalError words a recovered panic.
func internalError(fault any) string {
	return fmt.Sprintf("assay failed with an internal error (%v)", fault)
}

// CheckJSON returns an error that names the position of a text's first fault, if it has one.
func CheckJSON(name string, text []byte) error {
	if err := json.Unmarshal(text, new(json.RawMessage)); err != nil {
		return intake.Explain(name, text, err)
	}
	return nil
}
