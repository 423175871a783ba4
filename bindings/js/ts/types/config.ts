/** Every tunable value of a world. An unknown key is an error. */
export interface Config {
  /** What one world unit is. Default: "studs". */
  units: "studs" | "meters" | number;
  /** How often the host means to call `tick`. It sizes the history. Default: 60. */
  tickRateHz: number;
  /** How often clients are sent a snapshot. Default: 20. */
  snapshotRateHz: number;
  /** How much network delay is compensated. Default: 150. */
  maxRewindMs: number;
  /** How far behind the newest snapshot clients draw. Default: 0. */
  interpolationDelayMs: number;
  /** How long an input may wait for its batch. Default: 0. */
  inputDelayMs: number;
  /** What becomes of a shot that is older than the window. Default: "present". */
  staleShot: "present" | "clamp" | "reject";
  /** How history is read between ticks. Default: "interpolate". */
  sampling: "interpolate" | "sent" | "nearest";
  /** How far a shot's age may differ from the player's round trip. Default: 80. */
  latencyToleranceMs: number;
  /** How far view times may run backwards. Default: 50. */
  backtrackSlackMs: number;
  /** How many places late a sequence number may arrive. Default: 64. */
  reorderWindow: number;
  /** How far a claimed direction's length may be from 1. Default: 0.01. */
  directionTolerance: number;
  /** How far ahead of a weapon's rate a bunch of shots may arrive. Default: 150. */
  burstAllowanceMs: number;
  /** How much less than a cooldown two claimed fire times may be apart: about one frame of a slow client. Default: 35. */
  fireRateSlackMs: number;
  /** How far ahead of a weapon's rate attempts may run before that alone is a signal. Default: 1000. */
  floodAllowanceMs: number;
  /** How far an origin may be from the muzzle's recent path. Default: 0.5. */
  originToleranceStuds: number;
  /** How much later than messages movement reaches the server. Default: 0. */
  originLeadMs: number;
  /** A player's top speed, a second. Default: 50. */
  maxSpeedStuds: number;
  /** How far a reported eye may be from the body. Default: 3. */
  eyeToleranceStuds: number;
  /** How far a third-person camera may be from the eye. Default: 25. */
  maxCameraDistanceStuds: number;
  /** How far a shot may be from a fresh aim. 180 turns the check off. Default: 150. */
  maxAimStepDegrees: number;
  /** The input interval: how long a new aim stays fresh. Default: 50. */
  aimFreshMs: number;
  /** Whether a claim's `up` counts. Default: false. */
  allowRoll: boolean;
  /** Added to each hitbox's radius, or to each half extent. Default: 0.1. */
  hitboxPaddingStuds: number;
  /** How many weapon rays a tick traces before further shots are deferred. Default: 100. */
  maxRaysPerTick: number;
  /** How many ticks a deferred shot may wait. Default: 3. */
  maxDeferralTicks: number;
  /** How much the match trusts its clients. Default: "ranked". */
  mode: "ranked" | "casual";
  /** When a near miss on a claimed target is granted. Default: "casual-only". */
  favorShooterMode: "off" | "casual-only";
  /** The widest miss that is ever granted. Default: 7.14. */
  favorShooterToleranceStuds: number;
  /** A miss by this angle is plausible, and so is a claimed ray this far from the server's. Default: 2. */
  favorShooterDegrees: number;
  /** The share of a player's recent hits that may be granted ones before that is a signal. Default: 0.5. */
  maxFavorShare: number;
  /** Who keeps health. Default: "core". */
  health: "core" | "host";
  /** Whether team-mates hurt each other. Default: false. */
  friendlyFire: boolean;
  /** How long a new life takes no damage. Default: 0. */
  spawnProtectionMs: number;
  /** How long after a death a shot that was fired before it still counts. Default: 0. */
  tradeWindowMs: number;
  /** The secret behind random spread: any finite number. Default: random. */
  seed: number;
  /** Seeds each cone with the claim's sequence number instead, which clients can predict, and so cancel. Default: false. */
  sharedSpread: boolean;
  /** How often, at most, each statistical test raises a signal for a shot by an honest player. Default: 0.00001. */
  falseAlarmRate: number;
  /** The share of hard shots that the best honest player hits. 1 turns the test off. Default: 0.75. */
  honestAccuracy: number;
  /** The share of their hard hits that are headshots. 1 turns the test off. Default: 0.7. */
  honestHeadshotShare: number;
  /** The share of their shots after a small snap that hit. 1 turns the test off. Default: 0.6. */
  honestSnapAccuracy: number;
  /** A turn by this much within `aimFreshMs` of a shot is a small snap. Default: 8. */
  smallSnapDegrees: number;
  /** A hit from nearer than this is less evidence, in proportion. Default: 25. */
  hardShotDistanceStuds: number;
  /** So is one on a target that crosses the ray slower than this, a second. Default: 5. */
  hardShotSpeedStuds: number;
  /** How far a view time may be from a player's usual one before it strays. 60000 turns the test off. Default: 15. */
  viewJitterMs: number;
  /** The share of a steady client's view times that are taken to stray, until its misses show how many do. Default: 0.04. */
  honestStrayShare: number;
  /** Whether shots can be captured. Default: true. */
  captures: boolean;
  /** How many shots that raised a signal stay capturable. Default: 32. */
  maxFlaggedCaptures: number;
  /** How long suspicion takes to halve. Default: 300000. */
  suspicionHalfLifeMs: number;
  /** The suspicion at which a player is `watched`. Default: 10. */
  watchedScore: number;
  /** The suspicion at which a player is flagged for `review`. Default: 30. */
  reviewScore: number;
  /** The suspicion at which a player is put in `quarantine`. Default: 100. */
  quarantineScore: number;
  /** The suspicion at which a ban is proposed. Default: 300. */
  banProposedScore: number;
}
