class Session {
  private timer?: NodeJS.Timeout;
  private readonly idleMs: number;

  constructor({ idleMs = Infinity }: { idleMs?: number } = {}) {
    this.idleMs = idleMs;
  }

  touch(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => console.log('signed out'), this.idleMs); // want timer-overflow
  }
}

new Session().touch();
console.log('signed in');
