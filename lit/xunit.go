package lit

import (
	"encoding/xml"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"
)

type xunitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Time     string      `xml:"time,attr"`
	Cases    []xunitCase `xml:"testcase"`
}

type xunitCase struct {
	Class   string       `xml:"classname,attr"`
	Name    string       `xml:"name,attr"`
	Time    string       `xml:"time,attr"`
	Failure *xunitDetail `xml:"failure"`
	Skipped *xunitDetail `xml:"skipped"`
}

type xunitDetail struct {
	Message string `xml:"message,attr"`
	Log     string `xml:",chardata"`
}

func writeXUnit(name string, results []result, elapsed time.Duration) error {
	seconds := func(d time.Duration) string { return fmt.Sprintf("%.3f", d.Seconds()) }
	suite := xunitSuite{Name: "spv-lit", Tests: len(results), Time: seconds(elapsed)}
	for _, r := range results {
		folder, base := path.Split(filepath.ToSlash(r.file.name))
		c := xunitCase{Class: strings.TrimSuffix(suite.Name+"."+strings.Trim(folder, "./"), "."), Name: base, Time: seconds(r.elapsed)}
		if detail := (&xunitDetail{r.status.String(), r.log}); r.status.isFailure() {
			c.Failure = detail
			suite.Failures++
		} else if r.status == unsupported || r.status == skipped {
			c.Skipped = detail
			suite.Skipped++
		}
		suite.Cases = append(suite.Cases, c)
	}
	text, err := xml.MarshalIndent(struct {
		XMLName xml.Name   `xml:"testsuites"`
		Suite   xunitSuite `xml:"testsuite"`
	}{Suite: suite}, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile(name, []byte(xml.Header+string(text)+"\n"), 0o666)
}
