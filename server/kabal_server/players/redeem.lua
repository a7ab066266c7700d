-- Adds a device's token, if the proof is the player's present link or code. A code is used up.
-- KEYS: player. ARGV: 'link', 'code' or '' when the operator has approved; the proof's hash;
-- the new token's field; then token fields to drop.
local player, kind, proof, token = KEYS[1], ARGV[1], ARGV[2], ARGV[3]
if redis.call('HEXISTS', player, token) == 1 then return 1 end
if redis.call('EXISTS', player) == 0 then return 0 end
local is_proved = kind == '' or redis.call('HGET', player, kind) == proof
  or redis.call('HEXISTS', player, kind .. ':' .. proof) == 1
if not is_proved then return 0 end

if kind == 'code' then redis.call('HDEL', player, kind) end
redis.call('HSET', player, token, clock())
if ARGV[4] then redis.call('HDEL', player, unpack(ARGV, 4)) end
return 1
