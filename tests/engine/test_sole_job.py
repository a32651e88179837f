"""A job that one thread does at a time, such as replacing the word cache, is free after a fork."""

import shutil
import subprocess

import pytest
from support import ROOT

PROGRAM = """
#include <sys/wait.h>
#include <unistd.h>
#include <cassert>
#include "base/system.h"

int main() {
  subword::SoleJob job;
  assert(job.try_lock());
  if (fork() == 0) {
    assert(job.try_lock());
    assert(!job.try_lock());
    assert(subword::brief_lock.try_lock());
    _exit(0);
  }
  int status = 1;
  wait(&status);
  assert(status == 0);
  assert(!job.try_lock());
  job.unlock();
  assert(job.try_lock());
}
"""


@pytest.mark.one_engine
@pytest.mark.posix("fork")
@pytest.mark.skipif(not shutil.which("c++"), reason="there is no C++ compiler")
def test_a_child_can_take_a_job_that_its_parent_has(tmp_path):
    source = tmp_path / "job.cpp"
    source.write_text(PROGRAM)
    program = tmp_path / "job"
    headers = ROOT / "subword_tools/engine/native"
    subprocess.run(
        ["c++", "-std=c++17", "-pthread", "-I", headers, source, "-o", program], check=True
    )
    assert subprocess.run([program]).returncode == 0
