package page_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"assay/schemas"
)

const (
	listed   = ".row .place"
	selected = "#detail header .place"
)

func TestSameTriageSameFile(t *testing.T) {
	if first, second := render(t, sample()), render(t, sample()); first != second {
		t.Error("two files of one triage differ")
	}
}

func TestTextCannotEndTheData(t *testing.T) {
	if file := render(t, saturated("</script><!--<b>")); strings.Count(file, "</script") != 2 || strings.Contains(file, "<!--") {
		t.Error("a finding's text reached the markup")
	}
}

func TestInBrowser(t *testing.T) {
	b := startBrowser(t)
	for _, test := range []struct {
		name string
		run  func(*testing.T, *browser)
	}{
		{"overview", testOverview}, {"finding", testFinding}, {"filters", testFilters}, {"search", testSearch},
		{"keyboard", testKeyboard}, {"links", testLinks}, {"looks", testLooks}, {"empty", testEmpty},
		{"baseline", testBaseline}, {"backlog", testBacklog}, {"hostile text", testHostileText}, {"policy", testPolicy},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(t, b) })
	}
}

func testOverview(t *testing.T, b *browser) {
	p := b.open(t, sample(), "")
	p.wantTexts(".tile strong", "2", "1", "1", "2")
	p.wantTexts(listed, "books.go:30", "covers.go:8", "export.go:5", "orders.go:7", "main.go:1 +1")
	p.wantTexts(".row .badge", "reopened", "high", "accepted risk", "medium", "open", "already fixed", "not judged")
	p.want(`document.querySelector(".bar").ariaLabel`, "SQL injection: True positives 1, False positives 1")
	p.want(`[...document.querySelectorAll(".stack")].map((stack) => stack.style.width)`, "100%,50%,50%")
	p.wantTexts(".chapter h2", "Chains (1)", "Vanished (1)")
	p.wantTexts(".chapter .place", "covers.go:8", "export.go:5", "old.go:3")
}

func testBaseline(t *testing.T, b *browser) {
	outcome := backlog(3)
	for i, state := range []schemas.ChangeState{schemas.ChangeKnown, schemas.ChangeNew, schemas.ChangeKnown} {
		outcome.Findings[i].Baseline = &schemas.Change{State: state}
	}
	p := b.open(t, outcome, "")
	p.wantTexts(listed, "file0001.go:1", "file0000.go:1", "file0002.go:1")
	p.wantTexts(".row .mark", "new")
}

func testFinding(t *testing.T, b *browser) {
	p := b.open(t, sample(), "")
	p.wantTexts(".station .role", "route", "source", "layer", "call", "sink")
	p.wantTexts(".station strong", "GET /books", `query parameter "q"`, "tidy", "search", "find")
	p.wantTexts(".witness mark", "x' OR '1'='1")
	p.wantTexts(".gates li > *", "Reachability", "pass", "GET /books runs it")
	p.wantTexts("#detail .callout",
		"Reopened `tidy` has changed.It had been decided as false positive: It is escaped.",
		"Worse It was a false positive in the baseline.", "Fix Pass the value as a parameter.")
	p.wantTexts(".beyond .role")
	p.click(".path:not([open]) summary")
	p.wantTexts(".beyond .role", "layer", "call", "sink")

	p.click("#row-2")
	p.wantTexts("#detail .question :is(p:first-child, pre)", "Does `clean` remove shell syntax?", "name = clean(name)")
	p.wantTexts("#detail .chain .badge", "critical")
	p.click("#row-3")
	p.wantTexts(".commit p", "abababababab Bind the order's id")
}

func testFilters(t *testing.T, b *browser) {
	p := b.open(t, sample(), "")
	p.click(".tile.open")
	p.click(".tile.dismissed")
	p.wantTexts(listed, "export.go:5", "orders.go:7")
	p.click(".bar")
	p.wantTexts(listed, "orders.go:7")
	p.wantTexts("#shown", "1 of 6")
	p.click(".tile.dismissed")
	p.wantTexts("#detail", "No finding matches the filters.")
	p.click("#clear")
	p.wantTexts("#shown", "6 of 6")
	p.choose("#severity", "m")
	p.wantTexts(listed, "covers.go:8")
	p.click("#clear")
	p.choose("#mark", "w")
	p.wantTexts(listed, "books.go:30")
}

func testSearch(t *testing.T, b *browser) {
	p := b.open(t, sample(), "")
	for text, want := range map[string][]string{
		"sql":        {"books.go:30", "orders.go:7"},
		"ORDERS sql": {"orders.go:7"},
		"get /books": {"books.go:30"},
		"clean(":     {"export.go:5"},
		"g701":       {"books.go:30"},  // a duplicate's rule
		"main.go:2":  {"main.go:1 +1"}, // a folded place
		".*":         nil,
	} {
		p.search(text)
		p.wantTexts(listed, want...)
	}
}

func testKeyboard(t *testing.T, b *browser) {
	const focused = "document.activeElement.id"
	p := b.open(t, sample(), "")
	p.press("Tab", "Tab", "Enter")
	p.wantTexts(listed, "books.go:30", "covers.go:8")
	p.press("Enter", "/", ".", "g", "o", "Enter")
	p.want(`document.querySelector("#search").value`, ".go")
	p.want(focused, "list")
	p.press("ArrowUp", "ArrowDown", "j", "j", "k")
	p.wantTexts(selected, "export.go:5")
	p.want(`document.activeElement.getAttribute("aria-activedescendant")`, "row-2")
	p.press("Enter")
	p.want(focused, "detail")
	p.press("Escape", "End", "ArrowDown")
	p.want(focused, "list")
	p.wantTexts(selected, "main.go:1")
}

func testLinks(t *testing.T, b *browser) {
	p := b.open(t, sample(), "finding=fixed")
	p.wantTexts(selected, "orders.go:7")
	for range 2 { // the second time, the address does not change
		p.click(".tile.dismissed")
		p.click(".chapter a")
		p.wantTexts(selected, "covers.go:8")
	}
}

func testLooks(t *testing.T, b *browser) {
	const paper, light, dark = `getComputedStyle(document.body).backgroundColor`, "rgb(244, 245, 248)", "rgb(14, 17, 22)"
	p := b.open(t, sample(), "")
	p.prefer("light")
	p.want(paper, light)
	p.photograph("light")
	p.prefer("dark")
	p.want(paper, dark)
	p.photograph("dark")
	p.click("#theme")
	p.want(paper, light)
	p.resize(390, 800)
	p.want("document.documentElement.scrollWidth <= innerWidth", "true")
	p.photograph("narrow")
}

func testEmpty(t *testing.T, b *browser) {
	p := b.open(t, &schemas.Triage{Summary: schemas.Summary{ScannerErrors: []string{"a.go did not parse"}}}, "")
	p.wantTexts("#detail", "The report has no findings.")
	p.wantTexts("#warnings li", "a.go did not parse")
}

// The page stays smooth because it stays small, which can be checked without a clock.
func testBacklog(t *testing.T, b *browser) {
	const small = `document.querySelectorAll("*").length < 600`
	const atTop = `((box) => document.elementFromPoint(box.x + 20, box.y + 20).closest(".row").querySelector(".place").textContent)` +
		`(document.querySelector("#list").getBoundingClientRect())`
	p := b.open(t, backlog(5000), "")
	p.wantTexts("#shown", "5,000 of 5,000")
	p.want(small, "true")
	p.eval(`((list) => list.scrollTop = list.scrollHeight / 2)(document.querySelector("#list"))`)
	p.want(atTop, "file2500.go:1")
	p.press("/", "Enter", "End")
	p.wantTexts(".row[aria-selected=true] .place", "file4999.go:1")
	p.want(small, "true")
	p.search("file432")
	p.wantTexts("#shown", "10 of 5,000")
	p.want(atTop, "file4320.go:1")
}

func testHostileText(t *testing.T, b *browser) {
	const markup = `</script><!--<img src=x onerror="console.log(1)">"'&amp;{{.}}`
	p := b.open(t, saturated(markup+"\u202e\x1b[2J\x00"+strings.Repeat("w", 300)), "")
	p.wantTexts(".reason", markup+`\u{202e}\u{1b}[2J\u{0}`+strings.Repeat("w", 300))
	p.want(`document.querySelectorAll("img, [onerror]").length + " " + document.scripts.length`, "0 2")
	p.want(`/[\u202e\x1b\0]/.test(document.querySelector("main").textContent)`, "false")
	p.want(`[...document.links].every((link) => link.getAttribute("href").startsWith("#finding="))`, "true")
	p.want("document.documentElement.scrollWidth <= innerWidth", "true")
}

// Should text ever get past the script, the policy still stops it.
func testPolicy(t *testing.T, b *browser) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the page reached a server") }))
	defer server.Close()
	p := b.open(t, sample(), "")
	before := len(b.events)
	p.want(`(() => { try { document.body.innerHTML = "<b>" } catch (error) { return error.name } })()`, "TypeError")
	p.eval(fmt.Sprintf(`(addEventListener("securitypolicyviolation", (e) => window.refused = e.effectiveDirective),
		fetch(%q).catch(() => {}))`, server.URL))
	p.want("window.refused", "connect-src")
	b.events = b.events[:before] // the refusals are logged, as they should be
}
