import { text } from "./arguments.js";
import { Handle, nativeOf } from "./handle.js";
import { Hasher } from "./hasher.js";
import { run, runWithPassphrase } from "./host.js";
import type { Ring } from "./ring.js";
import type { Data, Format, Lowering, Scoped, Warned } from "./types.js";
import * as native from "./wasm/glue.js";

/** A member's public key. */
export class PublicKey extends Handle {
  readonly scheme: string;
  readonly fingerprint: string;

  private constructor(key: native.PublicKey) {
    super(key);
    this.scheme = key.scheme();
    this.fingerprint = key.fingerprint();
  }

  /** @internal */
  static of(key: native.PublicKey): PublicKey {
    return new PublicKey(key);
  }

  /** Reads ringseal's file, or one of OpenSSH's or OpenSSL's public keys. */
  static fromBytes(file: Data): PublicKey {
    return run({}, (call) => new PublicKey(native.PublicKey.read(call.reader(file, "the key"))));
  }

  /** Its file, by default as JSON. */
  toBytes(options: { format?: Format | undefined } = {}): Uint8Array<ArrayBuffer> {
    return run(options, (call) => nativeOf(this, native.PublicKey, "a PublicKey").write(call.options));
  }
}

/** A member's secret key, unlocked. */
export class SecretKey extends Handle {
  private constructor(key: native.SecretKey) {
    super(key);
  }

  get #key(): native.SecretKey {
    return nativeOf(this, native.SecretKey, "a SecretKey");
  }

  /** Draws a new key, by default of the scheme `lattice`. */
  static generate(scheme?: string): SecretKey {
    return run(
      {},
      () => new SecretKey(native.SecretKey.generate(scheme === undefined ? scheme : text(scheme, "the scheme"))),
    );
  }

  /** Reads ringseal's file, or one of OpenSSH's or OpenSSL's private keys. */
  static fromBytes(file: Data, options: { passphrase?: string | undefined } & Warned = {}): SecretKey {
    return runWithPassphrase(
      options,
      (call, passphrase) => new SecretKey(native.SecretKey.read(call.plain().reader(file, "the key"), passphrase)),
    );
  }

  /** Its file, by default as JSON. Without a passphrase, whoever reads the file has the key. */
  toBytes(options: { passphrase?: string | undefined; format?: Format | undefined } = {}): Uint8Array<ArrayBuffer> {
    return runWithPassphrase(
      options,
      (call, passphrase) => this.#key.write(passphrase, call.options, call) as Uint8Array<ArrayBuffer>,
    );
  }

  publicKey(): PublicKey {
    return run({}, () => PublicKey.of(this.#key.public_key()));
  }

  /** 32 secret bytes that only this key gives, and others for each `purpose`. They show nothing of the key. */
  deriveSecret(purpose: string): Uint8Array<ArrayBuffer> {
    return run({}, (call) => this.#key.derive_secret(text(purpose, "the purpose"), call) as Uint8Array<ArrayBuffer>);
  }

  /**
   * Signs as some member of `ring`, and returns the signature's file. With `attach`, that is a signed
   * message, for {@link Ring.open}. With no scope, it links by ring.
   */
  sign(
    ring: Ring,
    message: Data | Hasher,
    options: Scoped & Lowering & { attach?: boolean | undefined; format?: Format | undefined } = {},
  ): Uint8Array<ArrayBuffer> {
    return run(options, (call) => {
      const within = nativeOf(ring, native.Ring, "a Ring");
      return message instanceof Hasher
        ? this.#key.sign_hashed(within, nativeOf(message, native.Hasher, "a Hasher"), call.options)
        : this.#key.sign(within, call.reader(message, "the message"), call.options);
    });
  }
}
