package normalize

// A hash sums up content. It is the same in every run, as the order of the output depends on it.
type hash uint64

func (h hash) with(other hash) hash {
	const spread = 0x9E3779B97F4A7C15
	h = (h*spread + other + 1) * spread
	h = (h ^ h>>32) * spread
	return h ^ h>>29
}

func (h hash) withNumbers(numbers ...int64) hash {
	for _, n := range numbers {
		h = h.with(hash(n))
	}
	return h
}

func (h hash) withText(text string) hash {
	const perStep = 8
	h = h.with(hash(len(text)))
	for ; text != ""; text = text[min(perStep, len(text)):] {
		var word hash
		for i := range min(perStep, len(text)) {
			word = word<<8 | hash(text[i])
		}
		h = h.with(word)
	}
	return h
}

func (h hash) withFlag(set bool) hash {
	if set {
		return h.with(1)
	}
	return h.with(0)
}
