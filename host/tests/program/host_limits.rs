//! A limit on the host is never blamed on a plugin.

use crate::support::{Run, Sandbox, build};

fn with_healthy_plugin() -> (Sandbox, String) {
    let sandbox = Sandbox::new();
    sandbox.copy(build::plugin("kruskal"), "plugins/mine.so");
    let expected = sandbox.stdout("--algo kruskal --seed 1");
    (sandbox, expected)
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux's ulimit")]
fn a_plugin_runs_where_no_private_copy_can_be_made() {
    let (sandbox, expected) = with_healthy_plugin();
    assert_eq!(sandbox.shell("ulimit -f 50; mazehost --algo mine --seed 1").exits(0).stdout, expected);

    sandbox.write(
        "deny.c",
        "#include <linux/filter.h>\n#include <linux/seccomp.h>\n#include <sys/prctl.h>\n#include <sys/syscall.h>\n#include <unistd.h>
        int main(int count, char **words) {
            struct sock_filter rules[] = {
                BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0), BPF_JUMP(BPF_JMP | BPF_JEQ, SYS_memfd_create, 0, 1),
                BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | 1), BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW)};
            struct sock_fprog program = {4, rules};
            if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || prctl(PR_SET_SECCOMP, 2, &program)) return 9;
            return execvp(words[1], words + 1);
        }",
    );
    let denied = sandbox.shell("cc deny.c -o deny; ./deny mazehost --algo mine --seed 1");
    assert_eq!(denied.exits(0).stdout, expected);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux's ulimit")]
fn each_tight_limit_gives_the_maze_or_is_named() {
    let (sandbox, expected) = with_healthy_plugin();
    let limits = (5..16).map(|files| ('n', files)).chain([50, 60, 80, 120, 200].map(|mib| ('v', mib << 10)));
    for (flag, limit) in limits.chain([8, 40, 100].map(|mib| ('d', mib << 10))) {
        let run = sandbox.shell(&format!("ulimit -{flag} {limit}; mazehost --algo mine --seed 1"));
        if run.stdout != expected {
            run.refuses(&format!("ulimit -{flag}"));
        }
    }
    sandbox
        .shell("ulimit -t 1; mazehost --algo aldous-broder --size 1x100000 --timeout 0")
        .refuses("`ulimit -t 1`");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux's ulimit")]
fn many_jobs_make_do_with_what_the_limits_leave() {
    let sandbox = Sandbox::new();
    let batch = "batch --count 30000 --seed 1 -o - --jobs";
    let expected = sandbox.stdout(&format!("{batch} 1"));
    for limit in ["-v 1048576", "-n 40"] {
        let run: Run = sandbox.shell(&format!("ulimit {limit}; mazehost {batch} 32")).exits(0);
        assert!(run.stdout == expected, "{limit}");
    }
}

#[test]
fn a_worker_that_is_no_mazehost_is_not_the_plugins_fault() {
    let builder = mazehost::Maze::builder().isolation(mazehost::Isolation::Worker("true".into()));
    let error = builder.build().unwrap_err();
    assert_ne!(error.kind(), mazehost::ErrorKind::Plugin);
    assert!(error.to_string().contains("the worker true did not start"), "{error}");
}
