"""Throwaway TLS certificates for the stand-in, made with the `openssl` command."""

import ssl
import subprocess

CONFIG = """
[req]
prompt = no
distinguished_name = subject
[subject]
commonName = Stand-in
[ca]
default_ca = issuer
[issuer]
database = issued.txt
new_certs_dir = .
rand_serial = yes
default_md = sha256
policy = policy
x509_extensions = extensions
[policy]
commonName = supplied
[extensions]
subjectAltName = {name}
subjectKeyIdentifier = hash
"""


def self_signed(folder, *, name="IP:127.0.0.1", years=(2020, 2120)):
    """Return a server's TLS context, and the file with which a client would trust it."""

    def openssl(arguments):
        command = ["openssl", *arguments.split(), "-config", "openssl.cnf"]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)

    (folder / "openssl.cnf").write_text(CONFIG.format(name=name))
    (folder / "issued.txt").touch()
    start, end = (f"{year}0101000000Z" for year in years)
    openssl("req -new -newkey rsa:2048 -nodes -keyout key.pem -out request.pem")
    openssl(
        "ca -batch -notext -selfsign -keyfile key.pem -in request.pem -out certificate.pem "
        f"-startdate {start} -enddate {end}"
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(folder / "certificate.pem", folder / "key.pem")
    return context, folder / "certificate.pem"
