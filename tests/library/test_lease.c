/* Samba and NFS servers take leases on the files that their clients have open. */
#define _GNU_SOURCE 1 /* NOLINT: for F_SETLEASE */
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include "support.h"

static int leased;

static void give_up_lease(int)
{
    fcntl(leased, F_SETLEASE, F_UNLCK);
}

TEST(a_table_opens_once_a_lease_on_it_is_given_up)
{
    wythoff_close(make_table("t.wtb", (wythoff_job){.size = 10}, 0));
    leased = open("t.wtb", O_RDWR);
    sigaction(SIGIO, &(struct sigaction){.sa_handler = give_up_lease}, nullptr);
    if (fcntl(leased, F_SETLEASE, F_WRLCK))
        skip();
    wythoff_table *table = nullptr;
    EXPECT_OK(wythoff_open("t.wtb", &table, &error));
    wythoff_close(table);
    close(leased);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_opens_once_a_lease_on_it_is_given_up),
    };
    return RUN_TESTS(tests);
}
