# Joins the page's HTML, CSS and JavaScript into the two halves that page.c embeds. The Makefile
# includes this.

PAGE_SOURCES := tools/page/page.html $(wildcard tools/page/style/*.css tools/page/script/*.js)
PAGE_HALVES  := $(BUILD)/page/before_table.html $(BUILD)/page/after_table.html
PAGE_READERS := $(call objects,tools/wythoff/page/page.c) tidy/tools/wythoff/page/page.c

$(PAGE_HALVES): $(BUILD)/page/%_table.html: tools/page/join.sh $(PAGE_SOURCES)
	@mkdir -p $(@D)
	sh tools/page/join.sh $* >$@

$(PAGE_READERS): $(PAGE_HALVES)
$(PAGE_READERS): private override CPPFLAGS += --embed-dir=$(BUILD)/page
