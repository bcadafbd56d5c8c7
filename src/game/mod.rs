//! Who wins, with a certificate.
