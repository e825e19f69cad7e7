using System;
using System.Collections.Generic;
using Ploy.Interop;

namespace Ploy
{
    /// <summary>
    /// The name of a fact that holds a bool, an int, a float, a double or, for an enum or a slot, a string. It suits
    /// every agent that has the fact, so keep it in a static field.
    /// </summary>
    public struct Fact<T>
    {
        public Fact(string name)
        {
            Name = Marshalling.NotNull(name, nameof(name));
        }

        public string Name { get; }

        public override string ToString() => Name;
    }

    public struct FactInfo
    {
        public FactType Type { get; internal set; }
        /// <summary>Infinite where open, as is Max.</summary>
        public double Min { get; internal set; }
        public double Max { get; internal set; }
        /// <summary>False for formulas, stats and counts.</summary>
        public bool Writable { get; internal set; }
    }

    public struct SlotInfo
    {
        /// <summary>Null for an empty slot.</summary>
        public string Part { get; internal set; }
        public string State { get; internal set; }
        public float Health { get; internal set; }
        public float MaxHealth { get; internal set; }
    }

    public sealed unsafe partial class Agent
    {
        public bool Get(Fact<bool> fact) => GetBool(fact.Name);
        public int Get(Fact<int> fact) => GetInt(fact.Name);
        public float Get(Fact<float> fact) => GetFloat(fact.Name);
        public double Get(Fact<double> fact) => GetNumber(fact.Name);
        public string Get(Fact<string> fact) => GetEnum(fact.Name);

        public void Set(Fact<bool> fact, bool value) => SetBool(fact.Name, value);
        public void Set(Fact<int> fact, int value) => SetNumber(fact.Name, value);
        public void Set(Fact<float> fact, float value) => SetNumber(fact.Name, value);
        public void Set(Fact<double> fact, double value) => SetNumber(fact.Name, value);
        public void Set(Fact<string> fact, string value) => SetEnum(fact.Name, value);

        public bool GetBool(string fact)
        {
            Check(Native.ploy_agent_get_bool(Ploy, Id, Name(fact), out byte value));
            return value != 0;
        }

        /// <summary>Throws unless the number is whole and fits.</summary>
        public int GetInt(string fact)
        {
            double value = GetNumber(fact);
            if (value >= int.MinValue && value <= int.MaxValue && value == Math.Floor(value)) return (int)value;
            throw new PloyException(Result.Invalid,
                FormattableString.Invariant($"`{fact}` is {value}, which is not an int"));
        }

        public float GetFloat(string fact) => (float)GetNumber(fact);

        public string GetEnum(string fact)
        {
            Check(Native.ploy_agent_get_enum(Ploy, Id, Name(fact), out Handle value));
            return Context.Text(value);
        }

        public void SetBool(string fact, bool value) =>
            Check(Native.ploy_agent_set_bool(Ploy, Id, Name(fact), value.ToByte()));
        public void SetInt(string fact, int value) => SetNumber(fact, value);
        public void SetFloat(string fact, float value) => SetNumber(fact, value);
        public void SetEnum(string fact, string value) =>
            Check(Native.ploy_agent_set_enum(Ploy, Id, Name(fact), Name(value)));

        public void GetFacts(List<string> facts) => List(NameList.Facts, facts);
        public void GetSlots(List<string> slots) => List(NameList.Slots, slots);

        public FactInfo GetFactInfo(string fact)
        {
            var info = new NativeFactInfo { Size = (uint)sizeof(NativeFactInfo) };
            Check(Native.ploy_agent_get_fact_info(Ploy, Id, Name(fact), ref info));
            return new FactInfo { Type = info.Type, Min = info.Min, Max = info.Max, Writable = info.Writable != 0 };
        }

        public SlotInfo GetSlotInfo(string slot)
        {
            var info = new NativeSlotInfo { Size = (uint)sizeof(NativeSlotInfo) };
            Check(Native.ploy_agent_get_slot_info(Ploy, Id, Name(slot), ref info));
            return new SlotInfo {
                Part = Context.Text(info.Part),
                State = Context.Text(info.State),
                Health = (float)info.Health,
                MaxHealth = (float)info.MaxHealth,
            };
        }

        public void Damage(string slot, double amount) => Check(Native.ploy_agent_damage(Ploy, Id, Name(slot), amount));
        public void Repair(string slot, double amount) => Check(Native.ploy_agent_repair(Ploy, Id, Name(slot), amount));

        /// <summary>
        /// Puts another of the file's parts in the slot; null empties it. In a tick it happens as that ends.
        /// </summary>
        public void FitPart(string slot, string part) =>
            Check(Native.ploy_agent_fit_part(Ploy, Id, Name(slot), Context.NameOrNone(part)));

        private double GetNumber(string fact)
        {
            Check(Native.ploy_agent_get_number(Ploy, Id, Name(fact), out double value));
            return value;
        }

        private void SetNumber(string fact, double value) =>
            Check(Native.ploy_agent_set_number(Ploy, Id, Name(fact), value));
    }
}
