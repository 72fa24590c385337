# The shim needs glibc, and a program that is built without sanitizers.

$(BUILD)/shim.so: $(wildcard tests/faults/shim*.[ch])
	@mkdir -p $(@D)
	$(REQUIRE_CC)$(CC) -std=c23 -D_GNU_SOURCE $(WARNINGS) $(CFLAGS) -fno-builtin -fPIC -shared \
	    $(filter %.c,$^) -ldl -o $@

.PHONY: check-faults
check-faults: $(BUILD)/wythoff $(BUILD)/shim.so
	WYTHOFF=$< bats $(BATSFLAGS) tests/faults
