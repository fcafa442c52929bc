package value

import (
	"fmt"
	"strings"
)

// printDepth is how much of a term String shows.
const printDepth = 5

// String shows the top of a term, for people who work on the engine.
func (v *Value) String() string { return v.format(printDepth) }

func (v *Value) format(depth int) string {
	head := v.head()
	if v.Type != "" {
		head += ":" + v.Type
	}
	parts := v.Args
	if v.Kind == Pick {
		for _, alternative := range v.Pool.Alternatives[:min(len(v.Pool.Alternatives), printDepth)] {
			parts = append(parts, alternative.Value)
		}
	}
	if len(parts) == 0 {
		return head
	}
	if depth == 0 {
		return head + "(…)"
	}
	args := make([]string, len(parts))
	for i, arg := range parts {
		args[i] = arg.format(depth - 1)
	}
	return head + "(" + strings.Join(args, ", ") + ")"
}

func (v *Value) head() string {
	switch v.Kind {
	case Constant:
		return v.Const.format()
	case Input:
		return fmt.Sprintf("%s[%s %s]", v.Source.Origin, v.Source.Channel, v.Source.Name)
	case Choice:
		return "choice"
	case Pick:
		return fmt.Sprintf("pick[%d]", len(v.Pool.Alternatives))
	case Unknown:
		return "unknown[" + v.Name + "]"
	case Stored:
		return "stored[" + v.Name + "]"
	case Reference:
		return "&" + v.Ref.Describe()
	case Side, Joined, Every:
		return "gate"
	}
	return v.Name
}

func (c Const) format() string {
	switch c.Sort {
	case Nil:
		return "nil"
	case Absent:
		return "absent"
	case Bool:
		return fmt.Sprint(c.Int != 0)
	case Int:
		return fmt.Sprint(c.Int)
	case Float:
		return fmt.Sprint(c.Float)
	case Text:
		return fmt.Sprintf("%.60q", c.Text)
	}
	return fmt.Sprintf("list[%d]", len(c.Items))
}
