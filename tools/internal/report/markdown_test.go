package report

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"
	"pgregory.net/rapid"

	"assay/schemas"
)

func TestMarkdown(t *testing.T) {
	got := written(t, reviewed(""), "markdown", Options{})
	rest := got
	for _, want := range []string{
		"**1 new**, **1 worse**, 2 known, 1 vanished",
		"|True positives|1|",
		"b.py: syntax error",
		"#### **High** · SQL injection at `a.py:9` · **worse**\n\n- **Why:** It is queried.\n- **Baseline:** It was a false positive.\n- **Route:** `GET /q`\n- **Witness:** `'--`",
		"```text\na.py:8   q = args['q']\na.py:10  run(sql)\n```",
		"### Chains (1)", "Chained with the log injection at `a.py:2`.",
		"### Open questions (2)", "`a.py:30` · **decision reopened**", "The guard changed.", "Does this ship?", "`a.py:32` · **new**",
		"### Could not be triaged (1)",
		"<summary>Vanished", "`old.py:3`: Its last verdict: true positive.",
		"<summary>Open questions known from the baseline (1)", "`a.py:31`",
		"<summary>Accepted risks (1)", "until `2030-01-01`. Nobody reads it.",
		"<summary>False positives (2)", "It is constant.",
	} {
		var found bool
		if _, rest, found = strings.Cut(rest, want); !found {
			t.Fatalf("want next %q in:\n%s", want, got)
		}
	}
	if strings.Contains(got, "Left out") {
		t.Errorf("nothing was left out of:\n%s", got)
	}
}

func TestMarkdownFitsACommentAndCountsWhatItLeftOut(t *testing.T) {
	for _, n := range []int{200, 5000} {
		findings := sample(strings.Repeat("é", 40)).Findings
		high, dismissed := findings[3], findings[8]
		high.ID = ""
		got := written(t, &schemas.Triage{Findings: append(slices.Repeat([]schemas.Result{high}, n), dismissed)}, "markdown", Options{})
		listed, whole := strings.Count(got, "**High**"), strings.Count(got, "#### ")
		wants := []string{fmt.Sprintf("the details of %d listed", listed-whole)}
		if n == 5000 {
			wants = append(wants, fmt.Sprintf("%d of 5000 under “True positives”; 1 of 1 under “False positives”", n-listed))
		} else if listed != n || whole == 0 {
			t.Errorf("%d of %d are listed, %d in full", listed, n, whole)
		}
		for _, want := range wants {
			if len(got) > 62_000 || !strings.Contains(got, want) {
				t.Errorf("want %q in a comment, got %d bytes:\n%.600s", want, len(got), got)
			}
		}
	}
}

// Whatever users write, the page has the same elements, and outside code nothing that GitHub would link.
func TestUsersTextStaysTextInMarkdown(t *testing.T) {
	renderer := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(html.WithUnsafe()))
	code, tag := regexp.MustCompile(`<code[^>]*>[^<]*</code>`), regexp.MustCompile(`<[^>]*>`)
	outsideCode := func(suffix string) string {
		var page strings.Builder
		if err := renderer.Convert([]byte(written(t, reviewed(suffix), "markdown", Options{})), &page); err != nil {
			t.Fatal(err)
		}
		return code.ReplaceAllString(page.String(), "")
	}
	want := tag.FindAllString(outsideCode(""), -1)
	linked := regexp.MustCompile(`[@#$]|GH-1|:smile:|example\.com|3f3f3f3`)
	pieces := rapid.SampledFrom([]string{
		" ", " ", "a", "`", "``", "```", "~~~", "\n", "\r", `\`, "|", "*", "_", "(", ")", `"`, ":", ".", "<", "$x$", "&#64;", "# ", "- ",
		"<img src=x>", "</details>", "<!--", "[a](b)", "![a](b)", "[^1]", "@someone", "#1", "GH-1", ":smile:", "3f3f3f3",
		"https://example.com", "www.example.com", "a@example.com",
	})
	rapid.Check(t, func(t *rapid.T) {
		page := outsideCode(strings.Join(rapid.SliceOfN(pieces, 1, 12).Draw(t, "suffix"), ""))
		if !slices.Equal(tag.FindAllString(page, -1), want) || linked.MatchString(page) {
			t.Fatalf("got:\n%s", page)
		}
	})
}
