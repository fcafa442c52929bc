package intake

import (
	"encoding/json"
	"math"
	"strconv"
	"strings"
)

// number is a whole number, which JSON may spell 7, 7.0 or "7". Anything else reads as zero.
type number int

func (n *number) UnmarshalJSON(data []byte) error {
	whole, _ := wholeNumber(scalar(data))
	*n = number(whole)
	return nil
}

// position drops a line or column that no file has.
func (n number) position() int {
	const most = 100_000_000
	if n < 1 || n > most {
		return 0
	}
	return int(n)
}

func wholeNumber(text string) (int, bool) {
	whole, fraction, _ := strings.Cut(strings.TrimSpace(text), ".")
	n, err := strconv.Atoi(whole)
	// "1.000" may be a thousand.
	if err != nil || n > math.MaxInt32 || fraction != "" && fraction != "0" && fraction != "00" {
		return 0, false
	}
	return n, true
}

// word is a string, which JSON may give as a number. Anything else reads as empty.
type word string

func (w *word) UnmarshalJSON(data []byte) error {
	*w = word(scalar(data))
	return nil
}

// words is a list of strings, or a single one.
type words []string

func (w *words) UnmarshalJSON(data []byte) error {
	var items []json.RawMessage
	if json.Unmarshal(data, &items) != nil {
		items = []json.RawMessage{data}
	}
	for _, item := range items {
		*w = append(*w, scalar(item))
	}
	return nil
}

// scalar returns the text of a JSON string or number, and "" for any other value.
func scalar(value []byte) string {
	var text string
	if json.Unmarshal(value, &text) == nil {
		return text
	}
	var digits json.Number
	if json.Unmarshal(value, &digits) == nil {
		return digits.String()
	}
	return ""
}

// at returns the item that a report refers to by its index, if there is one.
func at[T any](items []T, index *number) (item T, ok bool) {
	if index == nil || *index < 0 || int(*index) >= len(items) {
		return item, false
	}
	return items[*index], true
}
