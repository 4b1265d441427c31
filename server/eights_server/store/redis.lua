-- The atomic steps of the Redis store. ARGV[1] is MessagePack: the step, its caller, its arguments.
--
--   eights:meta             hash: identity, born (when that was chosen), version, restores (how
--                           often a backup was restored), last_running, downtime (in seconds)
--   eights:node:ID          the node's URL, for as long as its lease lasts; eights:nodes has the IDs
--   eights:room:CODE        hash: owner, epoch, call (the owner's last), snapshot, moves, keys (its
--                           token hashes), restores (the count when the snapshot was saved), kept
--                           (when it was saved, if it has the longer retention)
--   eights:seat:HASH        the code of the room in which that token hash holds a seat
--   eights:record:MATCH:N   a finished hand
--   eights:rooms, :records  the codes and the records, sorted by last use, less the downtime so far

local call = redis.call
local request = cmsgpack.unpack(ARGV[1])
local caller = request[2]
local steps = {}

local LOST, OUT_OF_STEP = 0, -1
local SWEEP_BATCH = 500
local TOMBSTONE_SECONDS = 86400
local RECHECK_KEPT_SECONDS = 86400

local function room_key(code) return "eights:room:" .. code end

local function meta(field) return tonumber(call("HGET", "eights:meta", field)) end

local function less_downtime(time) return time - (meta("downtime") or 0) end

-- Players' seats name the cluster by its identity, so it must outlast a Redis that loses its data.
-- The oldest wins, in case a node that started after the loss has already made up a new one.
local function keep_identity()
  local known = call("HEXISTS", "eights:meta", "identity") == 1
  if not known or (caller.born and caller.born < (meta("born") or 0)) then
    local time = call("TIME")
    local born = caller.born or time[1] * 1000 + math.floor(time[2] / 1000)
    call("HSET", "eights:meta", "identity", caller.identity, "born", born)
    call("HSETNX", "eights:meta", "version", caller.version)
  end
end

-- Release 0.1.0 did not note when it last ran, so its newest write stands in for that.
local function newest_write()
  local function newest(index) return tonumber(call("ZRANGE", index, -1, -1, "WITHSCORES")[2]) end
  local room, record = newest("eights:rooms"), newest("eights:records")
  return room and record and math.max(room, record) or room or record
end

-- Each node calls this every second, so a long gap means that none of them was serving.
local function note_running()
  local now = tonumber(call("TIME")[1])
  local gap = now - (meta("last_running") or newest_write() or now)
  if gap > caller.downtime_after then
    call("HSET", "eights:meta", "downtime", (meta("downtime") or 0) + gap)
  end
  if gap ~= 0 or not meta("last_running") then call("HSET", "eights:meta", "last_running", now) end
end

local function own(room, epoch)
  call("HSET", room, "owner", caller.node, "epoch", epoch, "call", caller.call)
  return epoch
end

local function set_seats(code, token_hashes)
  local room, joined = room_key(code), table.concat(token_hashes, " ")
  local before = call("HGET", room, "keys") or ""
  if before == joined then return end
  for hash in string.gmatch(before, "%S+") do call("DEL", "eights:seat:" .. hash) end
  for _, hash in ipairs(token_hashes) do call("SET", "eights:seat:" .. hash, code) end
  call("HSET", room, "keys", joined)
end

-- The owner and epoch stay for a while, so that a former owner cannot bring the room back.
local function delete(code)
  local room = room_key(code)
  set_seats(code, {})
  call("HDEL", room, "snapshot", "moves")
  call("EXPIRE", room, TOMBSTONE_SECONDS)
  call("ZREM", "eights:rooms", code)
end

-- Returns the room's epoch, or LOST, or OUT_OF_STEP.
local function write(change, now)
  local room = room_key(change.code)
  local owner, epoch, last_call, moves =
    unpack(call("HMGET", room, "owner", "epoch", "call", "moves"))
  epoch, last_call = tonumber(epoch) or 0, tonumber(last_call) or 0
  local mine = owner == caller.node and epoch == change.epoch
  -- An epoch below the caller's, or none, means that the room is new or Redis has lost writes.
  if owner and not mine and epoch >= change.epoch then return LOST end
  if mine and last_call > caller.call then return LOST end -- it timed out, and was overtaken
  local in_step = mine and moves and last_call == change.last_call
  if not (in_step or change.snapshot or change.delete) then return OUT_OF_STEP end

  if not owner then keep_identity() end
  epoch = own(room, math.max(change.epoch, 1))
  if change.delete then
    delete(change.code)
  elseif change.snapshot then
    call("HSET", room, "snapshot", change.snapshot, "moves", "", "restores", meta("restores") or 0)
    if change.kept then
      call("HSET", room, "kept", less_downtime(now))
    else
      call("HDEL", room, "kept")
    end
    call("PERSIST", room)
    call("ZADD", "eights:rooms", less_downtime(now), change.code)
    set_seats(change.code, change.token_hashes)
  else
    call("HSET", room, "moves", moves .. " " .. change.moves)
  end
  for _, record in ipairs(change.records) do
    call("SET", "eights:record:" .. record[1], record[2])
    call("ZADD", "eights:records", less_downtime(now), record[1])
  end
  return epoch
end

function steps.version()
  return meta("version") or caller.version
end

-- Returns whether the lease was still held, the identity, its `born`, and each live node's URL.
function steps.renew()
  keep_identity()
  note_running()
  local lease = "eights:node:" .. caller.node
  local identity = call("HGET", "eights:meta", "identity")
  local answer = { call("EXISTS", lease), identity, meta("born") or 0 }
  call("SET", lease, caller.url, "PX", caller.lease)
  call("SADD", "eights:nodes", caller.node)
  for _, node in ipairs(call("SMEMBERS", "eights:nodes")) do
    local url = call("GET", "eights:node:" .. node)
    if url then table.insert(answer, url) else call("SREM", "eights:nodes", node) end
  end
  return answer
end

function steps.claim(code, now)
  local room = room_key(code)
  local owner, epoch, snapshot, moves, restores =
    unpack(call("HMGET", room, "owner", "epoch", "snapshot", "moves", "restores"))
  if not snapshot then return {} end
  local url = owner ~= caller.node and call("GET", "eights:node:" .. owner)
  if url then return { url } end
  call("ZADD", "eights:rooms", less_downtime(now), code)
  local from_backup = (tonumber(restores) or 0) < (meta("restores") or 0)
  return { own(room, epoch + 1), snapshot, moves, from_backup and 1 or 0 }
end

function steps.commit(now, changes)
  local epochs = {}
  for at, change in ipairs(changes) do epochs[at] = write(change, now) end
  return epochs
end

-- A write that changes nothing, to learn whether Redis takes writes again.
function steps.probe()
  call("HINCRBY", "eights:meta", "restores", 0)
end

-- Returns how many rooms there are.
function steps.mark_restored()
  call("HINCRBY", "eights:meta", "restores", 1)
  return call("ZCARD", "eights:rooms")
end

function steps.touch(now, codes)
  note_running()
  now = less_downtime(now)
  for _, code in ipairs(codes) do call("ZADD", "eights:rooms", "XX", now, code) end
end

-- Returns how much it dealt with; the caller repeats until that is nothing.
function steps.sweep(rooms_before, kept_before, records_before, most_records)
  local function older(index, than)
    return call("ZRANGEBYSCORE", index, "-inf", "(" .. less_downtime(than), "LIMIT", 0, SWEEP_BATCH)
  end
  local codes, names = older("eights:rooms", rooms_before), older("eights:records", records_before)
  local excess = math.min(call("ZCARD", "eights:records") - most_records, SWEEP_BATCH)
  if excess > #names then names = call("ZRANGE", "eights:records", 0, excess - 1) end
  for _, code in ipairs(codes) do
    local kept_since = tonumber(call("HGET", room_key(code), "kept"))
    if kept_since and kept_since >= less_downtime(kept_before) then
      call("ZADD", "eights:rooms", less_downtime(rooms_before) + RECHECK_KEPT_SECONDS, code)
    else
      delete(code)
    end
  end
  for _, name in ipairs(names) do
    call("DEL", "eights:record:" .. name)
    call("ZREM", "eights:records", name)
  end
  return #codes + #names
end

function steps.close()
  call("DEL", "eights:node:" .. caller.node)
end

return steps[request[1]](unpack(request, 3))
