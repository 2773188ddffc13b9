# %% [raw]
# tables = ["golf"]
#
# [zh]
# "{outlook}: weight {len(days)}/{len(golf)}, entropy {entropy:.3f}" = "{outlook}：权重 {len(days)}/{len(golf)}，信息熵 {entropy:.3f}"
# "Left on average: {left:.3f} bits" = "平均剩下 {left:.3f} 比特"
# "the six cells of the joint table" = "联合频数表的六个格子"
# "the three row totals" = "三个行合计"
# "wrong: no weights" = "错误：没有加权"
# "replace this line with your code" = "把这一行换成你的代码"

# %% [markdown] tags=["en"]
r"""
# 02 · Conditional entropy and information gain

Whether our golfer plays is uncertain by 0.940 bits. You may ask one question about the weather
before you guess. **How much is the answer worth, and which question should you ask?**

After this lesson you can…

- work out how much entropy is left after a question, and derive the formula for it;
- score a question by its information gain, and read that gain off a Venn diagram;
- explain why the groups must be weighted by their size.
"""

# %% [markdown] tags=["zh"]
r"""
# 02 · 条件熵与信息增益

上一课算出，“是否打高尔夫”有 0.940 比特的不确定性。现在允许你在猜之前先问一个关于天气状况的问题。**这个问题的答案值多少比特？又该问哪一个？**

学完本课，你能……

- 算出提问之后还剩多少信息熵，并推导出它的公式；
- 用信息增益给问题打分，并在文氏图上指出它；
- 解释为什么各个子集必须按样本数加权。
"""

# %%
import pandas as pd

import dtviz as dt

dt.language("en")
golf = dt.load("golf")

# %% [markdown] tags=["en"]
r"""
## 1. Ask one question

Let us ask about the outlook. The answer **splits** the 14 days into three groups. In a tree, the
set that is split is the **parent**, and the groups are its **children**. A **joint table** counts
the days for each pair of outlook and class. In pandas, `crosstab` does the counting, and `.loc` picks
rows and columns by name, here to put them in order.
"""

# %% [markdown] tags=["zh"]
r"""
## 1. 先问一个问题

就问“天气如何”。按答案，14 个样本被**划分**（split）成三个子集。画在树上，原来的集合是**父结点**（parent），三个子集是它的**子结点**（child）。把天气与类别的每种组合各有几天数出来，就得到**联合频数表**（joint table）。在 pandas 里，`crosstab` 负责计数；`.loc` 按名称选取行和列，这里用它排好顺序。
"""

# %%
joint = pd.crosstab(golf["outlook"], golf["play"])
joint.loc[["sunny", "overcast", "rain"], ["yes", "no"]]

# %% [markdown] tags=["en"]
r"""
Each line of the table is a small set with an entropy of its own. Overcast days are pure: 0 bits.
Sunny days have 2 *yes* to 3 *no*, and rainy days 3 to 2: 0.971 bits each.

Before asking, you do not know which answer will come. So take the average, counting each answer as
often as it occurs:

$$\frac{5}{14} \times 0.971 + \frac{4}{14} \times 0 + \frac{5}{14} \times 0.971 = 0.694 \text{ bits}.$$

In the code, `groupby` hands us each outlook in turn, with its days.
"""

# %% [markdown] tags=["zh"]
r"""
表中每一行都是一个小集合，各有各的信息熵。阴天全都去打球，信息熵为 0；晴天是 2 比 3，雨天是 3 比 2，都是 0.971 比特。

提问之前并不知道会听到哪个答案，所以要按各个答案出现的机会求平均：

$$\frac{5}{14} \times 0.971 + \frac{4}{14} \times 0 + \frac{5}{14} \times 0.971 = 0.694.$$

代码中的 `groupby` 按天气分组，每次给出一种天气和属于它的那些样本。
"""

# %%
left = 0
for outlook, days in golf.groupby("outlook", sort=False):
    entropy = dt.entropy(days, "play")
    left += len(days) / len(golf) * entropy
    print(f"{outlook}: weight {len(days)}/{len(golf)}, entropy {entropy:.3f}")
print(f"Left on average: {left:.3f} bits")

# %% tags=["claims"]
assert joint.loc[["sunny", "overcast", "rain"], ["yes", "no"]].values.tolist() == [
    [2, 3],
    [4, 0],
    [3, 2],
]
assert round(left, 3) == 0.694 and round(dt.entropy([2, 3]), 3) == 0.971
assert abs(left - dt.conditional_entropy(golf, "play", "outlook")) < 1e-12

# %% [markdown] tags=["en"]
r"""
## 2. Conditional entropy

That average has a name. Draw a day at random, and call its outlook $X$ and its class $Y$. In the
language of probability, entropy is written $H$, so $H(Y) = 0.940$. The joint table gives three
kinds of probability:

| Symbol | The chance of… | For $x$ = sunny, $y$ = yes |
|---|---|---|
| $p(x)$ | outlook $x$ | 5/14 |
| $p(x, y)$ | outlook $x$ and class $y$ together | 2/14 |
| $p(y \mid x)$ | class $y$, among the days with outlook $x$ | 2/5 |
"""

# %% [markdown] tags=["zh"]
r"""
## 2. 条件熵

这个平均值有专门的名字。随机抽一天，记它的天气为 $X$，类别为 $Y$。谈随机变量时，习惯把熵记作 $H$，于是 $H(Y) = 0.940$。从联合频数表可以读出三种概率：

| 记号 | 含义 | 以 $x$ = 晴、$y$ = 是为例 |
|---|---|---|
| $p(x)$ | 天气为 $x$ 的概率 | 5/14 |
| $p(x, y)$ | 天气为 $x$ 且类别为 $y$ 的概率 | 2/14 |
| $p(y \mid x)$ | 已知天气为 $x$，类别为 $y$ 的概率 | 2/5 |
"""

# %% [markdown] tags=["en"]
r"""
The entropy of one line of the table is

$$H(Y \mid X = x) = -\sum_y p(y \mid x) \log_2 p(y \mid x),$$

and the average over the lines is the **conditional entropy** of $Y$ given $X$:

$$H(Y \mid X) = \sum_x p(x)\, H(Y \mid X = x).$$

It is the uncertainty about $Y$ that you expect to have left once you know $X$.
"""

# %% [markdown] tags=["zh"]
r"""
表中某一行的熵是

$$H(Y \mid X = x) = -\sum_y p(y \mid x) \log_2 p(y \mid x),$$

各行的加权平均，称为给定 $X$ 时 $Y$ 的**条件熵**（conditional entropy）：

$$H(Y \mid X) = \sum_x p(x)\, H(Y \mid X = x).$$

它表示：知道 $X$ 以后，$Y$ 平均还剩多少不确定性。
"""

# %% [markdown] tags=["en"]
r"""
## 3. A second road to the same number

Treat the six cells of the table as six classes. Their entropy is the **joint entropy** $H(X, Y)$:
your uncertainty about outlook and class together. Being told the outlook takes away $H(X)$, the
entropy of the three outlooks. What remains ought to be the conditional entropy. Is it?
"""

# %% [markdown] tags=["zh"]
r"""
## 3. 换一条路，得到同一个数

把表中的六个格子看成六个类别，它们的熵称为**联合熵**（joint entropy），记作 $H(X, Y)$，即天气和类别合在一起的不确定性。得知天气，就去掉了天气本身的熵 $H(X)$。照理说，剩下的应该正是条件熵。算算看：
"""

# %%
h_xy = dt.entropy(counts=[2, 3, 4, 0, 3, 2])  # the six cells of the joint table
h_x = dt.entropy(counts=[5, 4, 5])  # the three row totals
print(f"{h_xy:.3f} - {h_x:.3f} = {h_xy - h_x:.3f}")

# %% tags=["claims"]
assert abs(h_xy - h_x - left) < 1e-12

# %% [markdown] tags=["en"]
r"""
It is, and not by luck. The proof needs two facts, both of which you can check on the sunny days:

- A line's cells add up to its total: $p(x) = \sum_y p(x, y)$, as in
  $\tfrac{5}{14} = \tfrac{2}{14} + \tfrac{3}{14}$.
- The product rule: $p(x, y) = p(x)\, p(y \mid x)$, as in
  $\tfrac{2}{14} = \tfrac{5}{14} \times \tfrac{2}{5}$.

**Step 1.** Write out both entropies. Subtracting $H(X)$ turns its minus into a plus.

$$H(X, Y) - H(X) = -\sum_x \sum_y p(x, y) \log_2 p(x, y) + \sum_x p(x) \log_2 p(x)$$

**Step 2.** Use the first fact on the $p(x)$ in front of the last logarithm. This is where the
second sum over $y$ comes from.

$$= -\sum_x \sum_y p(x, y) \log_2 p(x, y) + \sum_x \sum_y p(x, y) \log_2 p(x)$$
"""

# %% [markdown] tags=["zh"]
r"""
果然相等，而且不是巧合。证明只用到两条性质，都可以拿晴天来验证：

- 一行的各格相加，等于行合计：$p(x) = \sum_y p(x, y)$，如 $\tfrac{5}{14} = \tfrac{2}{14} + \tfrac{3}{14}$。
- 乘法公式：$p(x, y) = p(x)\, p(y \mid x)$，如 $\tfrac{2}{14} = \tfrac{5}{14} \times \tfrac{2}{5}$。

**第 1 步**：按定义展开。$H(X)$ 自带负号，减去它就变成了加号。

$$H(X, Y) - H(X) = -\sum_x \sum_y p(x, y) \log_2 p(x, y) + \sum_x p(x) \log_2 p(x)$$

**第 2 步**：用第一条性质，换掉最后一个对数前面的 $p(x)$。注意，这里多出了一个对 $y$ 的求和。

$$= -\sum_x \sum_y p(x, y) \log_2 p(x, y) + \sum_x \sum_y p(x, y) \log_2 p(x)$$
"""

# %% [markdown] tags=["en"]
r"""
**Step 3.** Both sums now run over the same cells, so join them, with
$\log_2 a - \log_2 b = \log_2 \frac{a}{b}$.

$$= -\sum_x \sum_y p(x, y) \log_2 \frac{p(x, y)}{p(x)}$$

**Step 4.** Use the product rule twice: in front of the logarithm, and inside it.

$$= -\sum_x \sum_y p(x)\, p(y \mid x) \log_2 p(y \mid x)$$

**Step 5.** $p(x)$ does not depend on $y$, so take it out of the inner sum, and move the minus in.

$$= \sum_x p(x) \Big[ -\sum_y p(y \mid x) \log_2 p(y \mid x) \Big]$$

**Step 6.** The bracket is the entropy of one line. The minus is part of that entropy, so none is
left outside.

$$= \sum_x p(x)\, H(Y \mid X = x) = H(Y \mid X)$$
"""

# %% [markdown] tags=["zh"]
r"""
**第 3 步**：两项的求和范围已经相同，用 $\log_2 a - \log_2 b = \log_2 \frac{a}{b}$ 合并。

$$= -\sum_x \sum_y p(x, y) \log_2 \frac{p(x, y)}{p(x)}$$

**第 4 步**：在对数的前面和里面各用一次乘法公式。

$$= -\sum_x \sum_y p(x)\, p(y \mid x) \log_2 p(y \mid x)$$

**第 5 步**：$p(x)$ 与 $y$ 无关，提到内层求和之外，再把负号移进去。

$$= \sum_x p(x) \Big[ -\sum_y p(y \mid x) \log_2 p(y \mid x) \Big]$$

**第 6 步**：方括号里正是某一行的熵。负号已经包含在熵里，外面不再有负号。

$$= \sum_x p(x)\, H(Y \mid X = x) = H(Y \mid X)$$
"""

# %% [markdown] tags=["en"]
r"""
## 4. From probabilities to counts

A tree has only rows to count. Let a column $a$, also called an **attribute**, have $V$ values. It
splits the set $D$ into children $D^1, \dots, D^V$. Write $|D|$ for the number of rows in $D$. Then
$p(x)$ becomes the child's **weight** $|D^v| / |D|$, and $H(Y \mid X = x)$ becomes
$\mathrm{Ent}(D^v)$:

$$H(Y \mid X) = \sum_{v=1}^{V} \frac{|D^v|}{|D|}\, \mathrm{Ent}(D^v).$$

`dt.explain` writes this as $\mathrm{Ent}(D \mid a)$.
"""

# %% [markdown] tags=["zh"]
r"""
## 4. 从概率到样本数

决策树手里只有样本，概率要靠数出来。表中用来提问的列称为**属性**（attribute）。设属性 $a$ 有 $V$ 个取值，把 $D$ 划分为 $D^1, \dots, D^V$，并用 $|D|$ 表示样本数。这样，$p(x)$ 就是子结点的**权重**（weight）$|D^v| / |D|$，$H(Y \mid X = x)$ 就是 $\mathrm{Ent}(D^v)$：

$$H(Y \mid X) = \sum_{v=1}^{V} \frac{|D^v|}{|D|}\, \mathrm{Ent}(D^v).$$

`dt.explain` 把它记作 $\mathrm{Ent}(D \mid a)$。
"""

# %% [markdown] tags=["en"]
r"""
What the question is worth is the entropy before it, minus the entropy left after it. This is its
**information gain**:

$$\mathrm{Gain}(D, a) = \mathrm{Ent}(D) - \sum_{v=1}^{V} \frac{|D^v|}{|D|}\, \mathrm{Ent}(D^v).$$

Li Hang's book writes the very same thing as $g(D, A) = H(D) - H(D \mid A)$. Here is the whole
calculation for the outlook.
"""

# %% [markdown] tags=["zh"]
r"""
一个问题的价值，就是提问前的信息熵减去提问后剩下的信息熵，称为**信息增益**（information gain）：

$$\mathrm{Gain}(D, a) = \mathrm{Ent}(D) - \sum_{v=1}^{V} \frac{|D^v|}{|D|}\, \mathrm{Ent}(D^v).$$

李航书中写作 $g(D, A) = H(D) - H(D \mid A)$，记号不同，意思完全一样。下面是属性“天气”的完整计算过程。
"""

# %%
dt.explain("gain", golf, "play", "outlook")

# %% [markdown] tags=["en"]
r"""
The outlook gains 0.247 bits. The last line says ≈ because the rounded figures give 0.246, which is what
Ross Quinlan printed in the 1986 paper that this table comes from; to five places the gain is 0.24675.

Now we can compare all four questions.
"""

# %% [markdown] tags=["zh"]
r"""
“天气”的信息增益是 0.247 比特。最后一行写的是“≈”，因为用舍入后的两个数相减会得到 0.246，这张表的出处（Quinlan 1986 年的论文）印的就是这个数；保留五位小数则是 0.24675。

现在可以把四个属性放在一起比较了。
"""

# %%
for column in ["outlook", "temperature", "humidity", "windy"]:
    gain = dt.gain(golf, "play", column)
    print(f"{gain:.3f}  {column}")

# %% tags=["claims"]
assert round(dt.gain(golf, "play", "outlook"), 5) == 0.24675
assert round(round(dt.entropy(golf, "play"), 3) - round(left, 3), 3) == 0.246
assert abs(dt.gain(golf, "play", "humidity") - 0.151) < 0.001
assert dt.scores(golf)["gain"].idxmax() == "outlook"
assert dt.scores(golf)["gain"].idxmin() == "temperature"
assert round(dt.gain([[2, 3], [4, 0], [3, 2]]), 5) == round(dt.gain(joint), 5) == 0.24675

# %% [markdown] tags=["en"]
r"""
The outlook is the best question, and the temperature is worth almost nothing. (Quinlan prints
0.151 for the humidity, one off in the last digit again.) `dt.source(dt.gain)` shows the code
that made these numbers. If a problem gives only counts, `dt.gain` takes those too, a row for each child:
`dt.gain([[2, 3], [4, 0], [3, 2]])`, or `dt.gain(joint)` with section 1's crosstab.

## 5. Gain is shared information

Put section 3's result, $H(Y \mid X) = H(X, Y) - H(X)$, into the gain:

$$H(Y) - H(Y \mid X) = H(X) + H(Y) - H(X, Y).$$

The right side stays the same if $X$ and $Y$ swap places: the outlook tells you exactly as much
about play as play tells you about the outlook. So gain is also called **mutual information**,
$I(X; Y)$.
"""

# %% [markdown] tags=["zh"]
r"""
最值得问的是“天气”，而“温度”几乎没有用。（Quinlan 论文中“湿度”印作 0.151，同样只是末位的出入。）用 `dt.source(dt.gain)` 可以查看算出这些数的源码。如果题目只给了频数，也可以直接交给 `dt.gain`，每个子结点占一行，如 `dt.gain([[2, 3], [4, 0], [3, 2]])`；第 1 节的联合频数表同样可以：`dt.gain(joint)`。

## 5. 信息增益就是共有的信息

把第 3 节的结论 $H(Y \mid X) = H(X, Y) - H(X)$ 代入信息增益：

$$H(Y) - H(Y \mid X) = H(X) + H(Y) - H(X, Y).$$

交换 $X$ 和 $Y$，右边不变。也就是说，由天气能得知多少关于打球的信息，由打球就能得知多少关于天气的信息。所以这个量又叫**互信息**（mutual information），记作 $I(X; Y)$。
"""

# %% tags=["claims"]
assert abs(dt.gain(golf, "play", "outlook") - dt.gain(golf, "outlook", "play")) < 1e-12

# %% [markdown] tags=["en"]
r"""
“One plus the other, minus both together” is also how you find the overlap of two shapes. So draw
circles with areas $H(X)$ and $H(Y)$, together covering $H(X, Y)$. Their overlap is the gain, and
the rest of the $Y$ circle is $H(Y \mid X)$. Likewise, the rest of the $X$ circle is $H(X \mid Y)$.

**Predict.** In the figure you can change the joint table, and the circles follow. Try the change that the
question names. Then give every outlook twice as many *yes* as *no*: sunny 2 and 1, overcast 4 and 2, rain 6 and 3.
"""

# %% [markdown] tags=["zh"]
r"""
“两者之和减去合起来的总量”，恰好也是求两个图形重叠面积的办法。于是可以画一张**文氏图**（Venn diagram）：两个圆的面积分别为 $H(X)$ 和 $H(Y)$，总共盖住 $H(X, Y)$。重叠部分是信息增益，$Y$ 的圆里余下的部分是 $H(Y \mid X)$；同理，$X$ 的圆里余下的是 $H(X \mid Y)$。

**先猜一猜。** 下图的联合频数表可以改动，两个圆会随之变化。先试试题中的改法，再让每种天气的“是”都是“否”的两倍（晴 2 比 1，阴 4 比 2，雨 6 比 3），看看两个圆又会怎样。
"""

# %%
dt.guess("02/circles", dt.explore(dt.scenes.joint_table()))

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

When the outlook settles the matter, every line is pure. The circle of play slips inside that of the outlook, nothing
is left, and the gain is all of $H(Y)$.

When every line has the same mix, $X$ and $Y$ are **independent**. The circles no longer
overlap, and the gain is 0. These are the two extremes:
$0 \le \mathrm{Gain}(D, a) \le \mathrm{Ent}(D)$.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

天气完全决定结果时，每一行都是纯的。“打高尔夫”的圆整个落进“天气”的圆里，条件熵为 0，信息增益等于 $H(Y)$。

每一行的比例都相同时，$X$ 与 $Y$ **相互独立**（independent）。两个圆不再重叠，信息增益为 0。这正是两个极端：$0 \le \mathrm{Gain}(D, a) \le \mathrm{Ent}(D)$。

</details>
"""

# %% tags=["claims"]
import numpy as np

from dtviz.core import measures

assert measures.conditional_entropy(np.array([[0, 3], [4, 0], [3, 0]])) == 0
assert measures.conditional_entropy(np.array([[0, 4, 3], [3, 0, 0]])) > 0
assert measures.gain(np.array([[2, 1], [4, 2], [6, 3]])) == 0

# %% [markdown] tags=["en"]
r"""
## 6. What makes a good split?

Take a new parent, with 70 *yes* and 30 *no*. A question sends 50 *yes* and 20 *no* to the left,
and the other 20 and 10 to the right. In the chart, each child is a block,
as wide as its weight and as tall as its entropy.

**Predict.** How good is this split? After your guess, move rows from child to child. Which moves raise the
gain? Can any split make it negative? Leave the tick box alone for now.
"""

# %% [markdown] tags=["zh"]
r"""
## 6. 什么样的划分才算好？

换一个父结点：70 个“是”，30 个“否”。某个属性把 50 个“是”和 20 个“否”分到左边，其余的 20 个和 10 个分到右边。坐标图中每个子结点是一个方块：宽是它的权重，高是它的信息熵。

**先猜一猜。** 这次划分有多好？猜完之后，拖动滑块挪动样本：怎样挪能让增益变大？有没有哪种分法能让它变成负数？“不加权”先不要勾选。
"""

# %%
dt.guess("02/looks-like-progress", dt.explore(dt.scenes.moving_rows()))

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

The split gains only 0.00162 bits. The children are 71% and 67% *yes*, hardly different from the parent's 70%. A split gains by making
the **mixes** differ, not by making the groups smaller: 35 and 15 on the left gains exactly 0, while
70 and 0 gains all 0.881 bits.

The gain is never negative. One child can be more mixed than its parent, as the right one is at the
start (0.918 against 0.881), but the weighted average never is. The reason is that entropy is
**concave**: the graph of each term $-p \log_2 p$ is an arch, whose slope only ever falls. Take any points on an arch,
and their weighted average lies on or under it (Jensen's inequality). The parent's mix is the weighted average
of its children's, however many they are, so its entropy is at least the weighted average of theirs.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

信息增益只有 0.00162 比特。两个子结点中“是”分别占 71% 和 67%，与父结点的 70% 相差无几。增益来自**类别比例**被拉开，而不是集合变小：左边取 35 和 15，增益恰好为 0；取 70 和 0，则 0.881 比特全部到手。

信息增益不会是负数。个别子结点可以比父结点更杂，比如一开始的右子结点（0.918，大于 0.881），但加权平均绝不会超过父结点。原因在于信息熵是**凹函数**（concave，即图像向上凸）：每一项 $-p \log_2 p$ 的斜率都不断减小，图像呈拱形。在拱形上任取若干个点，它们的加权平均不会跑到曲线上方，这就是 Jensen 不等式。不论有几个子结点，父结点的类别比例都是它们的加权平均，所以父结点的信息熵不小于子结点信息熵的加权平均。

</details>
"""


# %% tags=["claims"]
def split(yes, no):
    return np.array([[yes, no], [70 - yes, 30 - no]])


assert round(float(measures.gain(split(50, 20))), 5) == 0.00162
assert (round(50 / 70, 2), round(20 / 30, 2), 70 / 100) == (0.71, 0.67, 0.70)
assert measures.gain(split(35, 15)) == 0 and round(float(measures.gain(split(70, 0))), 3) == 0.881
assert round(dt.entropy([20, 10]), 3) == 0.918
every = np.array([split(yes, no) for yes in range(71) for no in range(31)])
assert measures.conditional_entropy(every).max() < dt.entropy([70, 30]) + 1e-12

# %% [markdown] tags=["en"]
r"""
## The trap

**Forgetting the weights.** It is tempting to add the children's entropies and divide by their
number. For the outlook that gives 0.647, and so a gain of 0.293 instead of 0.247, because the 4 overcast days count for as
much as the 5 sunny ones.
"""

# %% [markdown] tags=["zh"]
r"""
## 常见误区

**误区一：忘记加权。** 把各子结点的信息熵加起来除以个数，看似顺理成章。可是这样算出的平均值是 0.647，“天气”的增益就成了 0.293，而不是 0.247，因为 4 个阴天和 5 个晴天被看得一样重。
"""

# %%
children = [dt.entropy([2, 3]), dt.entropy([4, 0]), dt.entropy([3, 2])]
round(dt.entropy([9, 5]) - sum(children) / 3, 3)  # wrong: no weights

# %% [markdown] tags=["en"]
r"""
**Predict.** That error looks mild. Now try a nearly useless split of section 6's parent: 1 *yes* on the
left, and the other 99 rows on the right.
"""

# %% [markdown] tags=["zh"]
r"""
**先猜一猜。** 这点误差似乎无伤大雅。再拿第 6 节的父结点试一个几乎没用的划分：左边只放 1 个“是”，其余 99 个样本都在右边。
"""

# %%
plain_average = (dt.entropy([1, 0]) + dt.entropy([69, 30])) / 2  # wrong: no weights
dt.guess("02/one-row", round(dt.entropy([70, 30]) - plain_average, 3))

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

It seems to gain 0.439 bits, about half of all there is; its true gain is 0.005. One row is always
pure, and without weights it counts for as much as the other 99. A tree scored this way would be
rewarded for peeling off rows one by one.

</details>

**Taking entropy for gain.** The 0.694 is what is *left*, and smaller is better. The 0.247 is what
is *removed*, and larger is better. Entropy describes a set of rows; gain describes a question.
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

算出来是 0.439 比特，约占父结点信息熵的一半，而真正的增益只有 0.005。单个样本必然是纯的，不加权时，它一个就抵得上另外 99 个。照这样打分，决策树会热衷于把样本一个一个地剥出去。

</details>

**误区二：把熵当成增益。** 0.694 是**剩下**的不确定性，越小越好；0.247 是**消除**的不确定性，越大越好。信息熵描述的是一个集合，信息增益评价的是一次划分。
"""

# %% tags=["claims"]
assert round(sum(children) / 3, 3) == 0.647
assert round(dt.entropy([9, 5]) - sum(children) / 3, 3) == 0.293
assert round(dt.entropy([70, 30]) - plain_average, 3) == 0.439 and round(0.293 - 0.247, 2) == 0.05
assert round(float(measures.gain(split(1, 0))), 3) == 0.005

# %% [markdown] tags=["en"]
r"""
## Exercises

**1.** Find a conditional entropy by hand. Start by making the joint table.
"""

# %% [markdown] tags=["zh"]
r"""
## 练习

**1.** 手算条件熵。建议先列出联合频数表。
"""

# %%
dt.exercise("conditional-entropy", seed=1)

# %% [markdown] tags=["en"]
r"""
**2.** Now a gain. Keep four decimal places as you go, and round only at the end.
"""

# %% [markdown] tags=["zh"]
r"""
**2.** 手算信息增益。中间结果保留四位小数，最后再舍入。
"""

# %%
dt.exercise("gain", seed=7)

# %% [markdown] tags=["en"]
r"""
**3.** Write `my_conditional_entropy(groups)`. `groups` holds a list of class counts for each
child; for the outlook it is `[[2, 3], [4, 0], [3, 2]]`. You may call `dt.entropy(counts=...)`, or
bring your own from the last lesson. Skip any child that has no rows.
"""

# %% [markdown] tags=["zh"]
r"""
**3.** 编写函数 `my_conditional_entropy(groups)`。`groups` 中每个列表是一个子结点的各类样本数，例如“天气”对应 `[[2, 3], [4, 0], [3, 2]]`。可以调用 `dt.entropy(counts=...)`，也可以用你上一课写的函数。没有样本的子结点要跳过。
"""

# %%
dt.exercise("write-conditional-entropy")


# %%
def my_conditional_entropy(groups):
    return ...  # replace this line with your code


dt.exercise("write-conditional-entropy").check(my_conditional_entropy)

# %% [markdown] tags=["en"]
r"""
**4.** Use it to write `my_gain(groups)`. You are not given the parent's counts: how can you get
them from the children's?
"""

# %% [markdown] tags=["zh"]
r"""
**4.** 在此基础上编写 `my_gain(groups)`。参数里没有父结点的各类样本数，想一想怎样由子结点得到。
"""

# %%
dt.exercise("write-gain")


# %%
def my_gain(groups):
    return ...  # replace this line with your code


dt.exercise("write-gain").check(my_gain)

# %% [markdown] tags=["en"]
r"""
## Concept questions

Pick an answer to each question. Right or wrong, you are told why.
"""

# %% [markdown] tags=["zh"]
r"""
## 概念题

每题选一个答案。不论选对选错，都会告诉你理由。
"""

# %%
dt.quiz(2)

# %% tags=["claims"]
assert all(round((before - 0.2) - (before - 0.5), 9) == 0.3 for before in (0.5, 1, 2))
splits = [[[2, 1], [6, 3]], [[4, 4], [4, 0]], [[5, 1], [3, 3]], [[6, 1], [2, 3]]]
assert all(np.sum(one, axis=0).tolist() == [8, 4] for one in splits)
assert [round(dt.gain(one), 3) for one in splits] == [0, 0.252, 0.093, 0.169]
assert round(dt.gain(golf, "outlook", "play"), 3) == 0.247 and h_x > dt.entropy([9, 5])
excess = measures.entropy(every) - dt.entropy([70, 30])
assert (excess[excess[:, 0] > 1e-12, 1] < 0).all()

# %% [markdown] tags=["en"]
r"""
## Summary

- Conditional entropy is what is left after a question: the children's entropies, weighted by size.
  It equals $H(X, Y) - H(X)$.
- Information gain is what the question removes. The outlook leaves 0.694 bits and gains 0.247.
- Gain is the mutual information of attribute and class: 0 when every child has the parent's mix,
  and all of $\mathrm{Ent}(D)$ when every child is pure.

## In the books

- Zhou Zhihua, *Machine Learning*, section 4.2.1, equation 4.2.
- Li Hang, *Statistical Learning Methods*, section 5.2.2, algorithm 5.1 and example 5.2. That
  example's table is `dt.load("loan")`.

We can now pick the best question. Pick again inside each child, and again, and a tree grows. That
is the next lesson.
"""

# %% [markdown] tags=["zh"]
r"""
## 小结

- 条件熵是提问之后剩下的不确定性，即各子结点的信息熵按样本数加权平均，它等于 $H(X, Y) - H(X)$。
- 信息增益是提问消除的不确定性。按“天气”划分，剩下 0.694 比特，增益为 0.247 比特。
- 信息增益就是属性与类别的互信息：各子结点的比例都与父结点相同时为 0，各子结点都纯时等于 $\mathrm{Ent}(D)$。

## 对照教材

- 周志华《机器学习》4.2.1 节，式 (4.2)。
- 李航《统计学习方法》5.2.2 节，算法 5.1 和例 5.2。例题所用的表可以用 `dt.load("loan")` 载入。

现在我们会挑最好的问题了。在每个子结点里接着挑，一层层问下去，就长成了一棵决策树。这是下一课的内容。
"""
