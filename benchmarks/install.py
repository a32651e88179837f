"""Installs each peer into a folder of its own, so that their versions cannot clash.

A peer is a package from PyPI, or an earlier commit of this project.
"""

import subprocess
import sys
from pathlib import Path

REPOSITORY = Path(__file__).parent.parent
PIP = f'"{sys.executable}" -m pip -q'
INSTALL = f'{PIP} install --target "$TARGET"'
BUILD_TOOLS = f'{INSTALL} Cython setuptools wheel && export PYTHONPATH="$TARGET"'

# For each peer, a shell script that installs it into the folder $TARGET.
SCRIPTS = {
    "subword-nmt": f"{INSTALL} subword-nmt==0.3.8",
    "gigabpe": f"{INSTALL} gigabpe==0.1.0",
    "gigatoken": f"{INSTALL} gigatoken==0.10.0",
    "fastokens": f"{INSTALL} fastokens==0.3.5",
    "snaptokens": f"{INSTALL} snaptokens==0.2.6",
    "tokenizers-0.23": f"{INSTALL} tokenizers==0.23.3",  # version 1.0 cannot learn
    "tokenizers-1.0": f"{INSTALL} tokenizers==1.0.0",
    "transformers": f"{INSTALL} transformers==5.27.1 tokenizers==0.23.3",
    "SentencePiece": f"{INSTALL} sentencepiece==0.2.3",
    "pyonmttok": f"{INSTALL} pyonmttok==1.38.1",
    "sacremoses, subword-nmt": f"{INSTALL} sacremoses==0.1.1 subword-nmt==0.3.8",
    # fairseq has no wheel for this Python, but its binariser is plain Python; see tests/call.py.
    "sacremoses, subword-nmt, fairseq": f"""{INSTALL} sacremoses==0.1.1 subword-nmt==0.3.8 &&
        {INSTALL} --no-deps --only-binary :all: --python-version 3.8 \
        --platform manylinux1_x86_64 fairseq==0.12.2""",
    "YouTokenToMe": f"{BUILD_TOOLS} && {INSTALL} --no-build-isolation youtokentome==1.0.6",
    "fastBPE": f"""{BUILD_TOOLS} && cd "$TARGET" && mkdir -p bin &&
        {PIP} download --no-deps --no-build-isolation --no-binary :all: fastBPE==0.1.0 &&
        tar xf fast*.tar.gz &&
        g++ -std=c++11 -pthread -O3 fastBPE-0.1.0/fastBPE/main.cc -o bin/fast""",
}


def install(peer: str, folder: Path) -> Path | None:
    """Install a peer unless it is there already. Return its folder, or None if that fails."""
    target = folder / "peers" / peer
    done = target / "installed"
    if not done.exists():
        script = f'TARGET="$1"; rm -rf "$TARGET"; {SCRIPTS[peer]}'
        result = subprocess.run(["bash", "-c", script, "-", target], capture_output=True, text=True)
        if result.returncode:
            print(
                f"{peer} does not install: {result.stderr[-300:]}",
                file=sys.stderr,
            )
            return None
        done.touch()
    return target


def build_commit(commit: str, folder: Path) -> Path:
    """Build a commit of this project unless it is built already, and return the build's folder."""
    # The folder is named by the hash, because a name such as HEAD~1 changes its meaning.
    find_hash = ["git", "rev-parse", "--verify", "--quiet", f"{commit}^{{commit}}"]
    found = subprocess.run(find_hash, cwd=REPOSITORY, capture_output=True, text=True)
    if found.returncode:
        sys.exit(f"--against: {REPOSITORY} has no commit {commit}; `git log` lists the commits")
    commit_hash = found.stdout.strip()
    target = folder / "builds" / commit_hash
    done = target / "installed"
    if not done.exists():
        script = f"""TARGET="$1"; rm -rf "$TARGET" && mkdir -p "$TARGET/source" &&
            git archive {commit_hash} | tar x -C "$TARGET/source" &&
            {INSTALL} "$TARGET/source" && rm -r "$TARGET/source" """
        command = ["bash", "-c", script, "-", str(target)]
        result = subprocess.run(command, cwd=REPOSITORY, capture_output=True, text=True)
        if result.returncode:
            sys.exit(f"--against: {commit} does not build:\n{result.stderr[-2000:]}")
        done.touch()
    return target
