package battle

import "slices"

// A Spread is how a figure varied from battle to battle.
type Spread struct {
	Mean   float64 `json:"mean"`
	Low    int     `json:"low"` // the 5th percentile
	Median int     `json:"median"`
	High   int     `json:"high"` // the 95th percentile
	Bins   []Bin   `json:"bins"`
}

// A Bin counts the battles in which the figure was from From to To, both included.
type Bin struct {
	From  int `json:"from"`
	To    int `json:"to"`
	Count int `json:"count"`
}

const mostBins = 40

// spreadOf sorts values, of which there must be some, and none negative.
func spreadOf(values []int) Spread {
	slices.Sort(values)
	last := len(values) - 1
	s := Spread{Low: values[last*5/100], Median: values[last/2], High: values[last-last*5/100]}
	width := binWidth(values[last] - values[0])
	first := values[0] / width
	for i := first; i <= values[last]/width; i++ {
		s.Bins = append(s.Bins, Bin{From: max(i*width, values[0]), To: min((i+1)*width-1, values[last])})
	}
	var sum int64
	for _, v := range values {
		s.Bins[v/width-first].Count++
		sum += int64(v)
	}
	s.Mean = float64(sum) / float64(len(values))
	return s
}

// binWidth returns the least round width at which a span fits.
func binWidth(span int) int {
	for power := 1; ; power *= 10 {
		for _, width := range [...]int{power, 2 * power, 5 * power} {
			if span/width+1 < mostBins {
				return width
			}
		}
	}
}
