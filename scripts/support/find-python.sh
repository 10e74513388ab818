# Sets $python to a Python that can run Athena, or exits and says what to install.
for python in "${PYTHON:-python3}" python3.14 python3.13 python3.12 python3.11 python ""; do
    if [ -z "$python" ]; then
        echo "Athena needs Python 3.11 or newer. Install it from python.org, or name it in \$PYTHON." >&2
        exit 1
    fi
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && break
done
